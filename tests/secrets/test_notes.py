"""The ways in which agents note a secret, and what only looks like one. `¤` stands for the value."""

import random
import unicodedata

import pytest

from tests.secrets.made_up import ALNUM, BASE64, HEX, made_up
from tests.secrets.marked import shapes_in

VALUE = made_up("q7", 30)
HEX_32, HEX_40, HEX_64 = (made_up("", length, HEX, length) for length in (32, 40, 64))
UUID = "-".join(made_up("", length, HEX, at) for at, length in enumerate((8, 4, 4, 4, 12)))
WORDS = "maple river tunnel oyster cabin lunar pepper wisdom gravity salmon helmet violin"
CHOSEN = ["Kho@Hang2026!", "Winter2031", "hunter2", "Admin@123", "Tr0ub4dor&3", "19870423"]

# These name a password, so in a session they hold for one that a person chose too.
PASSWORD_WAYS = [
    # Sentences
    "The password for staging is ¤.",
    "The password for the `app` user on db.acme.io is `¤`",
    "I set the DB password to `¤` for now.",
    "Changed the root password to ¤ at noon.",
    "The admin password was reset to ¤",
    "The password is now ¤",
    "Password for the staging env: ¤",
    "Password (prod, read-only): ¤",
    "- DB password → ¤",
    "- **Password** — `¤`",
    "mật khẩu: ¤",
    "Mật khẩu của DB staging là ¤",
    "Mật khẩu tài khoản sa: `¤`",
    "Đã đổi mật khẩu thành ¤ rồi.",
    "pass: ¤",
    "user/password: admin / ¤",
    "user: admin, mk: ¤",
    "测试环境的密码是¤。",
    "数据库密码改成了 ¤",
    "密码已重置为：¤",
    "密码（测试环境）：`¤`",
    "数据库密码为「¤」",
    "pass là ¤",
    # Below the name
    "Password:\n¤",
    "Password:\n\n    ¤\n\nNext.",
    "Password:\n```\n¤\n```",
    "The password for staging:\n\n```text\n¤\n```",
    "## Password\n\n`¤`",
    "password: |\n  ¤",
    "Mật khẩu:\n- ¤",
    "密码：\n```\n¤\n```",
    # Commands
    "curl -u 'admin:¤' https://api.acme.io/v1",
    "curl -sS https://api.acme.io \\\n  --user admin:¤",
    "mysql -u root -p¤ appdb",
    "mysqldump -h db -uapp -p'¤' app > app.sql",
    "docker login -u ci -p ¤ registry.acme.io",
    "echo '¤' | docker login -u ci --password-stdin",
    "az login --service-principal -u app -p ¤ --tenant acme",
    "redis-cli -h cache -a ¤ ping",
    "sshpass -p '¤' ssh deploy@10.0.0.5",
    "mongosh -u app -p ¤",
    'sqlcmd -S db -U sa -P "¤"',
    "ldapsearch -D cn=admin -w ¤",
    "echo ¤ | sudo -S reboot",
    "htpasswd -cb .htpasswd admin ¤",
    "smbclient //nas/share -U admin%¤",
    "http -a admin:¤ api.acme.io",
    "unzip -P ¤ dump.zip",
    "7z x -p¤ dump.7z",
    "twine upload -u ci -p ¤",
    "wget --password=¤ https://files.acme.io",
    "CREATE USER app IDENTIFIED BY '¤';",
    "ALTER ROLE app WITH PASSWORD '¤';",
    'ConvertTo-SecureString "¤" -AsPlainText -Force',
    'requests.get(url, auth=("admin", "¤"))',
    # Assignments
    "DB_PASSWORD=¤",
    "Server=db.acme.vn;User Id=sa;Password=¤;",
    '$env:DB_PASSWORD = "¤"',
    'const password: string = "¤";',
    'var dbPassword string = "¤"',
    'password: Optional[str] = "¤"',
    'password: SecretStr = SecretStr("¤")',
    'char password[] = "¤";',
    "DB_PASSWORD=${DB_PASSWORD:-¤}",
    'password: "${DB_PASSWORD:=¤}"',
    "DB_PASSWORD ?= ¤",
    'os.environ.get("DB_PASSWORD", "¤")',
    "const password = process.env.DB_PASSWORD || '¤';",
    'password = os.getenv("DB_PASSWORD") or "¤"',
    "'password' => '¤',",
    'PASSWORD: Final[str] = "¤"',
    'const PASSWORD: &\'static str = "¤";',
    "password: !!str ¤",
    "Settings:\n<password>¤</password>",
    # Pairs
    "- name: DB_PASSWORD\n  value: ¤",
    "- value: ¤\n  name: DB_PASSWORD",
    '{"name": "DB_PASSWORD", "value": "¤"}',
    '<add key="DbPassword" value="¤" />',
    'variable "db_password" {\n  type    = string\n  default = "¤"\n}',
    "gh secret set DB_PASSWORD --body '¤'",
    "| User | Password |\n|---|---|\n| sa | ¤ |",
    "postgres://app:¤@localhost/app",
    "app:¤@tcp(localhost:3306)/app",
    "jdbc:oracle:thin:scott/¤@localhost:1521/x",
]
# The name is loosely tied to the value, so one that a person chose must be plainly no word.
LOOSE_PASSWORD_WAYS = [
    "Logged in with password ¤ and it worked.",
    "Use ¤ as the password.",
    "¤ is the root password",
    "login: admin / ¤",
    "Log in with admin / ¤",
    "Creds: admin / ¤",
    "Đăng nhập: admin / ¤",
    "tk admin, mk ¤",
    "Tài khoản test: admin / ¤",
    "dùng ¤ làm mật khẩu",
    "账号：admin / ¤",
    "账号 admin 密码 ¤",
    "用 ¤ 作为数据库密码",
]
KEY_WAYS = [
    "the key for staging is ¤",
    "The API key for staging is `¤`.",
    "The token that we use in CI is ¤",
    "Rotated the webhook secret to ¤",
    "Here is the staging token:\n\n```\n¤\n```",
    "API key của staging là ¤",
    "Khóa API cho môi trường thử: ¤",
    "token mới là `¤`",
    "生产环境的 API key 是 ¤",
    "密钥已更新为¤",
    "Note the API key:\n```\nAPI_KEY=¤\n```",
    "Authorization: Token ¤",
    "Rotated the webhook secret; the new one is `¤`.",
    "I made a new JWT secret (`¤`) and put it in .env",
    "API key for staging\n```\n¤\n```",
    "GitHub PAT: ¤",
    "授权码：¤",
    "curl -u ¤: https://api.acme.io/v1",
    "echo ¤ | gh auth login --with-token",
    "gh secret set DEPLOY -b ¤",
    "Authorization: SSWS ¤",
    "Authorization: Bot ¤",
    "Proxy-Authorization: ApiKey ¤",
    "curl -H 'x-api-key: ¤'",
    'headers = {"Authorization": "token ¤"}',
    'let api_key: &str = "¤";',
    'const token = process.env.API_TOKEN ?? "¤"',
    'api_key: str = Field(default="¤")',
    "api-key: ${ACME_API_KEY:¤}",
    "aws configure set aws_secret_access_key ¤",
    "kubectl create secret generic api --from-literal=token=¤",
    'if (token === "¤") {',
]


def noted(way, value):
    return way.replace("¤", f"«{value}»")


@pytest.mark.parametrize("way", [*PASSWORD_WAYS, *LOOSE_PASSWORD_WAYS, *KEY_WAYS])
def test_a_random_value_is_found_anywhere(way):
    for form in ("NFC", "NFD"):
        assert len(shapes_in(unicodedata.normalize(form, f"# Notes\n\n{noted(way, VALUE)}\n"))) == 1


@pytest.mark.parametrize("way", PASSWORD_WAYS)
def test_a_chosen_password_is_found_only_in_a_session(way):
    for password in CHOSEN:
        (shape,) = shapes_in(noted(way, password), in_session=True)
        assert (shape.session_only, shape.certain) == (True, False)


@pytest.mark.parametrize("way", LOOSE_PASSWORD_WAYS)
def test_a_loosely_tied_password_must_be_unlike_a_word(way):
    assert shapes_in(noted(way, "Kho@Hang2026!"), in_session=True)
    assert not shapes_in(way.replace("¤", "version2"), in_session=True)


@pytest.mark.parametrize("text", ["DB_PASSWORD=«sunshine»", "mysql -p«sunshine»", f"API_KEY=«{UUID}»"])
def test_what_only_a_session_takes_for_a_secret(text):
    assert [shape.session_only for shape in shapes_in(text, in_session=True)] == [True]


@pytest.mark.parametrize(
    "text",
    [
        f"Authorization: Token «{HEX_40}»",
        f"The API key for staging is «{HEX_32}»",
        f"the key for staging is «{HEX_32}»",
        f"postgres://app:«{VALUE[:8]}/{VALUE[8:17]}»@db.acme.io:5432/app",
        f"amqp://app:«{made_up('x+', 20, BASE64)}/{made_up('', 9, ALNUM)}=»@mq",
        f"khóa riêng tư: «0x{HEX_64}»",
        f"khóa ví: «0x{HEX_64}»",
        f"钱包私钥：«0x{HEX_64}»",
        f"The deployer key is `«0x{HEX_64}»`",
        f"wallet key: «{HEX_64}»",
        f"DEPLOYER_PK=«0x{HEX_64}»",
        f"cast send --private-key «0x{HEX_64}» $TO",
        f"keypair: «{random.Random(1).choices(range(256), k=64)}»",
        f'MNEMONIC="«{WORDS}»"',
        f"The seed phrase for the test wallet is «{WORDS}».",
        f"Recovery phrase:\n\n```\n«{WORDS} {WORDS[::-1]}»\n```",
        f"seed: «{WORDS}»\nnetwork: base",
        "Seed phrase:\n1. «" + "".join(f"\n{n}. {word}" for n, word in enumerate(WORDS.split(), 1))[4:] + "»",
        f"Cụm từ khôi phục: «{WORDS}»",
        f"助记词：«{WORDS}»",
        f"The wallet's 12 words are: «{WORDS}»",
        f"私钥 «{HEX_64}»",
        f"RPC: https://base-mainnet.g.alchemy.com/v2/«{VALUE}»",
        f"wss://sepolia.infura.io/ws/v3/«{HEX_32}»",
        f"https://calm-old-owl.base.quiknode.pro/«{HEX_40}»/",
        f"https://rpc.ankr.com/eth/«{HEX_64}»",
        f"https://mainnet.helius-rpc.com/?api-key=«{UUID}»",
        f"BASE_RPC_URL=https://node.acme.io/«{VALUE}»",
    ],
    ids=lambda text: text[:20],
)
def test_hexadecimal_keys_urls_and_wallets(text):
    assert len(shapes_in(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        # Comparisons and code
        "if (usedTokens > windowAbsoluteMaxInput) {",
        "if (token === expectedTokenV2Value) {",
        "assert password == confirm2",
        'if password == "hunter2":',
        "while maxTokens >= ctxWindow128kLimit:",
        "const password: string = req.body.password2;",
        "password = getpass.getpass()",
        "connect(user=user, password=db_password)",
        "const apiKey: string = readKeyFromOAuth2Store();",
        "password: z.string().min(8)",
        "password: oauth2Secret",
        "new AesGcm(accountKeyBytes, AesGcm.TagSizeInBytes);",
        "API_KEY = maxTagSizeInBytes",
        "API_KEY=${API_KEY:-}",
        "DB_PASSWORD=${DB_PASSWORD:-postgres}",
        "DB_PASSWORD=$env:DB2_PASSWORD",
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: {name: db2-creds}",
        f"- name: BUILD_ID\n  value: {VALUE}",
        "password:\n  minLength12: true",
        "| password | VARCHAR(255) |",
        # Prose about secrets
        "The password is stored in 1Password.",
        "The password is required.",
        "The password is hashed with argon2id.",
        "Password hashing: argon2id-v19-m65536",
        "Password: 12+ characters",
        "password: bcrypt12",
        "password: see docs/setup2.md",
        "The password is never sent to Auth0Client2",
        "Password reset link sent to ann2@acme.io",
        "Password reset flow moved to AuthV2Controller",
        "The password for staging is in vault/team2/db",
        "Password changed: 2026-07-26",
        "Password bug: #123456",
        "All tests pass: 128/128",
        "PASS: test_login2",
        "second pass: 1200ms",
        "The password fix is 3f2a9c1",
        f"API key rotation landed in commit: {HEX_40}",
        f"The fix for the token is {HEX_40}",
        f"The cache key for the build is {VALUE}",
        f"The public key for staging is {VALUE}",
        f"The key id for staging is {VALUE}",
        "The key for this model is gpt-4o-2024-08-06",
        "The bad row has primary key: 01HZX3K9V7Q2M8N4P6R5T1W0YB",
        "Work is on branch sk-1234-fix-login",
        "Mật khẩu được băm bằng argon2id",
        "Mật khẩu là bắt buộc, tối thiểu 8 ký tự",
        "mật khẩu: xem trong 1Password",
        "Đã sửa lỗi mật khẩu ở commit: 3f2a9c1",
        f"khóa chính của dòng lỗi là {VALUE}",
        "密码使用 bcrypt 加密，长度为 12",
        "密码算法是 PBKDF2-SHA256",
        f"公钥是 {VALUE}",
        "Login: https://app2.acme.io/login",
        "login / logout / OAuth2Callback",
        # Masks and a manual's samples
        "The password for staging is [redacted a1b2c3d4]",
        "Mật khẩu của DB là [đã che 9f3c07be]",
        "mysql -u root -p[redacted a1b2c3d4] app",
        "password: <your-password1>",
        "password: ********",
        "password: YWRtaW4=",
        "Authorization: Basic dXNlcjpwYXNzd29yZA==",
        "API_KEY=b7e1c2d3e4f5061728394a5b6c7d8e9f",
        f"![stars](https://charts.acme.io/svg?repo=a/b&token={VALUE})",
        "DB_PASSWORD=changeme123",
        "DB_PASSWORD=password123",
        "POSTGRES_PASSWORD=postgres",
        "curl -u admin:$TOKEN https://api.acme.io",
        "curl -u user:password https://api.acme.io",
        "git+https://git:github_pat_asdf@github.com/acme/app",
        "API_KEY=550e8400-e29b-41d4-a716-446655440000",
        f"The API key's doc is in Drive, folder id `{VALUE}`",
        f"The secret was rotated by dpl_{VALUE}",
        f"mật khẩu lỗi ở bản ghi: {VALUE}",
        f"密码错误的请求：{VALUE}",
        "Đổi mật khẩu: PR#1234",
        "login page / Dashboard2",
        "/api/v1/login/local/..%2Fme",
        f'"APIKEY": "{VALUE[:14]}-你的自定义Key"',
        # Options that take no password
        "mysql -u root -p appdb2",
        "mysql -h db -P3306 app",
        "docker run --name mysql -p3306:3306 mysql:8",
        "docker run --name mongo -p 27017:27017 mongo",
        "docker login --password-stdin registry2.acme.io",
        "docker login -p warns on the console",
        "mysql app && mkdir -pv build2024",
        "aws sso login -p staging2024",
        "curl -u admin https://api2.acme.io:8443/v1",
        # Wallets
        f"tx: 0x{HEX_64}",
        f"storage key: 0x{HEX_64}",
        f"wallet: 0x{HEX_40}",
        'MNEMONIC="' + "test " * 11 + 'junk"',
        "Seed phrase: never share the words with anyone and keep them off every device",
        "seed: users orders items carts",
        "https://eth-mainnet.g.alchemy.com/v2/YOUR_ALCHEMY_API_KEY_HERE",
        "https://mainnet.infura.io/v3/${INFURA_KEY}",
        f"mainnet: https://etherscan.io/tx/0x{HEX_64}",
        f"gRPC: https://github.com/grpc/grpc/commit/{HEX_40}",
        f"See the mainnet notes: https://docs.google.com/document/d/{VALUE}",
        f"mainnet: https://solscan.io/account/{VALUE}",
        "http://localhost:4873/@acme/ui@2.0.0",
    ],
    ids=lambda text: text[:40],
)
def test_a_look_alike_is_silent_even_in_a_session(text):
    assert shapes_in(text, in_session=True) == []


@pytest.mark.parametrize(
    "text",
    [
        'url = "https://public:koala@pypi-proxy.corp.dev/simple"',
        "mysql -u root -pWinter2031",
        "password: hunter2",
        "password: OldP@ss1",
        '{"new_password": "AdminFinal1!"}',
        "password: 1qaz2wsx3edc",
    ],
)
def test_a_manuals_sample_is_silent_outside_a_session(text):
    assert shapes_in(text) == []


@pytest.mark.parametrize(
    ("text", "certain"),
    [
        (f"DB_PASSWORD=«{VALUE}»", True),
        (f"The API key for staging is «{VALUE}»", True),
        (f"mysql -p«{VALUE}»", True),
        (f"API_KEY=«{HEX_40}»", True),
        (f"key: «{VALUE}»", False),
        (f"API key rotation: «{VALUE}»", False),
        (f"Rotated the secret; the new one is «{VALUE}»", False),
        (f"rotated the secret «{VALUE}»", False),
        ("SESSION_KEY=«01HZX3K9V7Q2M8N4P6R5T1W0YB»", False),
        ("«sk-test123»", False),
        ("mysql://app:«Winter2031»@db.acme.io", False),
    ],
)
def test_only_a_generated_value_with_a_plain_name_is_certain(text, certain):
    assert [shape.certain for shape in shapes_in(text, in_session=True)] == [certain]
