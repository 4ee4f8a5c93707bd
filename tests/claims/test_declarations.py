import re

import pytest

from mindlint.references.claims.declarations import bodies, changed_names, declarations

SOURCES = {
    "a.py": "import os\n«MAX_TRIES»: int = 3\nclass «Cart»(Base):\n    size = 1\n    async def «add_item»(self):\n        other_call(x)\nleft == right\n",
    "a.ts": (
        "import {\n  type Imported,\n} from 'x';\nconst fs = require('fs');\nexport const «loadCart» = async () => {};\n"
        "export default async function «main»() {\n  const local = 1;\n  const «onSave» = (a) => a;\n  if (a) {\n  }\n"
        "  describe('x', function () {\n}\nexport type «Id»<T> = T;\nexport abstract class «Cart» {\n  «addItem»(a: A): B<C> {\n"
        "    callIt(a);\n  }\n  private async «dropItem»(\n}\nexport const enum «Mode» {}\ninterface «Row» {}\n"
    ),
    "a.go": "package a\n\nconst (\n\t«MaxTries» = 3\n)\n\ntype «Store» struct{}\n\nfunc (s *Store) «LoadAll»() {\n\terr = callIt()\n}\nfunc «New»[T any]() {}\n",
    "a.rs": 'use a::Imported;\npub(crate) const «MAX»: u8 = 3;\npub const fn «size»() {}\nimpl Cart {\n    pub async fn «add_item»() { call_it(); }\n}\npub unsafe extern "C" fn «raw»() {}\npub trait «Sink» {}\nmacro_rules! «log_it» {}\n',
    "A.java": "import a.Imported;\npublic final class «Cart» {\n  private static final int «MAX» = 3;\n  public Map<String, List<A>> «byName»(int a) {\n    return callIt(a);\n    throw new Oops(a);\n    int b = other(a);\n  }\n  void «drop»();\n}\n",
    "A.cs": "public sealed record struct «Row»(int A);\ninternal class «Cart»\n{\n    public const int «Max» = 3;\n    public string? «Name» { get; set; }\n    public async Task<T> «LoadAsync»<T>()\n    {\n        await CallIt();\n    }\n}\n",
    "a.kt": "const val «MAX» = 3\ndata class «Row»(val a: Int)\nobject «Carts» {\n  suspend fun <T> List<T>.«addAll»() {\n    val local = callIt()\n  }\n}\n",
    "a.rb": "module «Shop»\n  class Shop::«Cart» < Base\n    «MAX» = 3\n    def self.«add_item»?\n      local = call_it\n    end\n  end\nend\n",
    "a.php": "<?php\nuse function imported;\nfinal class «Cart» extends Base\n{\n    public const «MAX» = 3;\n    public static function «addItem»() { callIt(); }\n}\n",
    "a.swift": "let «maxTries» = 3\n@MainActor public final class «Cart» {\n  class func «addItem»() {\n    let local = callIt()\n  }\n}\nprotocol «Sink» {}\n",
    "a.cpp": "#define «MAX» 3\nstruct Imported *p;\ntypedef struct {\n} «row_t»;\nclass «Cart» : Base {\n};\nstatic const char *«cart_name»(int a) {\n  return call_it(a);\n}\nvoid Cart::«addItem»() {}\n",
    "a.sh": "readonly «MAX»=3\nexport PATH=x\n«add_item»() {\n  call_it\n}\nfunction «drop_item» {\n}\n",
    "a.proto": "message «Row» {}\nservice «Carts» {\n  rpc «addItem»(Row) returns (Row);\n}\n",
    "a.txt": "def nothing():\n",
}


@pytest.mark.parametrize("path", SOURCES)
def test_each_language(path):
    text = re.sub("[«»]", "", SOURCES[path])
    found = declarations(path, text)
    assert [each.name for each in found] == re.findall("«(.*?)»", SOURCES[path])
    assert all(each.span.of(text) == each.name for each in found)


def test_a_body_ends_with_its_own_bracket():
    text = "class A {\n  one() {\n    a;\n\n    b;\n  }\n}\nlater();\n"
    assert bodies("a.ts", text) == {"A": text.removesuffix("\nlater();\n"), "one": "  one() {\n    a;\n\n    b;\n  }"}


def test_the_names_that_a_change_touched():
    old = "class Cart:\n    def add(self):\n        return 1\n\n    def drop(self):\n        pass\n\nMAX = 3\ndef gone(): ...\n"
    new = "import os\n\nMAX = 3\nclass Cart:\n    def add(self):\n        return 2\n\n    def drop(self):\n        pass\ndef fresh(): ..."
    assert changed_names("a.py", old, new) == {"Cart", "add", "gone", "fresh"}
