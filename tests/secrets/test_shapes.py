import re
import string
from pathlib import Path

import pytest

from mindlint.secrets.scanner import find_secrets, shape_of
from mindlint.secrets.shapes import TOKENS
from tests.secrets.made_up import ALNUM, BASE64, HEX, LOWER, UPPER, URLSAFE, made_up
from tests.secrets.marked import names_in

ALPHABETS = {"a": ALNUM, "u": URLSAFE, "b": BASE64, "h": HEX, "U": UPPER, "l": LOWER, "d": string.digits}
UUID = "{8h}-{4h}-{4h}-{4h}-{12h}"

# `{36a}` stands for 36 random characters of the alphabet `a`. Without « and », the whole text is the secret.
FORMS = {
    "Anthropic admin key": "sk-ant-admin01-{93u}AA",
    "Anthropic OAuth token": "sk-ant-oat01-{93u}AA",
    "Anthropic API key": "sk-ant-api03-{93u}AA",
    "OpenAI project key": "sk-proj-{156u}",
    "OpenAI service account key": "sk-svcacct-{156u}",
    "OpenAI admin key": "sk-admin-{124u}",
    "OpenRouter API key": "sk-or-v1-{64h}",
    "MiniMax API key": "sk-api-{119u}",
    "Langfuse secret key": "sk-lf-" + UUID,
    "DeepSeek or DashScope API key": "sk-{32h}",
    "OpenAI-style API key": "sk-{48a}",
    "Google API key": "AIza{35u}",
    "Groq API key": "gsk_{52a}",
    "xAI API key": "xai-{80a}",
    "Perplexity API key": "pplx-{48a}",
    "Hugging Face token": "hf_{34a}",
    "Replicate API token": "r8_{37a}",
    "NVIDIA API key": "nvapi-{64u}",
    "Cerebras API key": "csk-{48l}",
    "Together AI API key": "tgp_v1_{43u}",
    "Amazon Bedrock API key": "ABSK{127b}=",
    "Zhipu API key": "{32h}.{16a}",
    "ElevenLabs API key": "sk_{48h}",
    "LangSmith API key": "lsv2_pt_{32h}_{10h}",
    "Pinecone API key": "pcsk_{6a}_{63a}",
    "Tavily API key": "tvly-dev-{32a}",
    "Firecrawl API key": "fc-{32h}",
    "Jina API key": "jina_{60u}",
    "GitHub personal access token": "ghp_{36a}",
    "GitHub fine-grained token": "github_pat_{22a}_{59a}",
    "GitHub OAuth token": "gho_{36a}",
    "GitHub App token": "ghs_{36a}",
    "GitLab personal access token": "glpat-{20u}",
    "GitLab runner token": "glrt-{27u}.01.{9l}",
    "GitLab service token": "gldt-{20u}",
    "Atlassian API token": "ATATT3{177u}={8U}",
    "Bitbucket app password": "ATBB{32a}",
    "CircleCI token": "CCIPAT_{22a}_{40h}",
    "Buildkite token": "bkua_{40h}",
    "Sourcegraph token": "sgp_{16h}_{40h}",
    "SonarQube token": "squ_{40h}",
    "AWS access key ID": "AKIA{16U}",
    "Google OAuth client secret": "GOCSPX-{28u}",
    "Google OAuth access token": "ya29.{160u}",
    "Azure access key": "AccountName=logs;AccountKey=«{86b}==»;EndpointSuffix=core.windows.net",
    "Microsoft Entra client secret": "{3a}8Q~{16u}.{17a}",
    "Alibaba Cloud access key ID": "LTAI{20a}",
    "Tencent Cloud secret ID": "AKID{32a}",
    "DigitalOcean token": "dop_v1_{64h}",
    "Cloudflare API token": "cfut_{40a}{8h}",
    "Heroku API token": "HRKU-AA{58u}",
    "Fly.io token": "fm2_{200b}",
    "Vercel token": "vcp_{56a}",
    "Netlify token": "nfp_{36a}",
    "Supabase access token": "sbp_{40h}",
    "Supabase secret key": "sb_secret_{22u}_{8a}",
    "PlanetScale token": "pscale_tkn_{43u}",
    "Databricks token": "dapi{32h}-2",
    "Vault token": "hvs.{95u}",
    "Terraform Cloud token": "{14a}.atlasv1.{67a}",
    "Pulumi token": "pul-{40h}",
    "Doppler token": "dp.st.prd.{43a}",
    "Tailscale key": "tskey-auth-{12a}-{32a}",
    "1Password service account token": "ops_eyJ{300b}",
    "age secret key": "AGE-SECRET-KEY-1{58U}",
    "Slack token": "xoxb-{12d}-{13d}-{24a}",
    "Slack app token": "xapp-1-A{10U}-{13d}-{64h}",
    "Slack webhook secret": "https://hooks.slack.com/services/«T{10U}/B{10U}/{24a}»",
    "Discord bot token": "M{25a}.{6u}.{38u}",
    "Discord webhook secret": "https://discord.com/api/webhooks/«{19d}/{68u}»",
    "Telegram bot token": "{10d}:AA{33u}",
    "Feishu webhook secret": f"https://open.feishu.cn/open-apis/bot/v2/hook/«{UUID}»",
    "Twilio API key": "SK{32h}",
    "SendGrid API key": "SG.{22u}.{43u}",
    "Mailgun API key": "key-{32h}",
    "Mailchimp API key": "{32h}-us14",
    "Brevo API key": "xkeysib-{64h}-{16a}",
    "Resend API key": "re_{8a}_{24a}",
    "Stripe secret key": "sk_live_{24a}",
    "Stripe webhook secret": "whsec_{32a}",
    "Square token": "sq0atp-{22u}",
    "Shopify token": "shpat_{32h}",
    "npm token": "npm_{36a}",
    "PyPI token": "pypi-AgEIcHlwaS5vcmc{150u}",
    "RubyGems API key": "rubygems_{48h}",
    "crates.io token": "cio{32a}",
    "NuGet API key": "oy2{43l}",
    "Docker Hub token": "dckr_pat_{27u}",
    "JFrog API key": "AKCp{69a}",
    "Notion token": "ntn_{11d}{35a}",
    "Linear API key": "lin_api_{40a}",
    "Figma token": "figd_{40u}",
    "Airtable token": "pat{14a}.{64h}",
    "Postman API key": "PMAK-{24h}-{34h}",
    "Sentry token": "sntryu_{64h}",
    "Grafana token": "glsa_{32a}_{8h}",
    "New Relic API key": "NRAK-{27U}",
    "PostHog personal API key": "phx_{43a}",
    "JSON Web Token": "eyJ{33a}.eyJ{80u}.{43u}",
    "extended wallet key": "xprv{107a}",
}


def filled(form, seed=0):
    text = re.sub(r"\{(\d+)(\w)\}", lambda m: made_up("", int(m[1]), ALPHABETS[m[2]], (form, seed, m.start())), form)
    return text if "«" in text else f"«{text}»"


def test_every_shape_has_a_form_here_and_a_row_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "secrets.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \|", manual.partition("\n## Shapes\n")[2], re.MULTILINE)
    assert [shape.name for shape in TOKENS] == list(FORMS) == rows[1:]


@pytest.mark.parametrize("name", FORMS)
def test_a_shape_is_found_with_its_exact_span(name):
    for around in ["{}", "Use {}.", "密钥{}。", "🚀\ud800 `{}`", 'API_KEY="{}"', "**{}**", "| a | {} |\n"]:
        assert names_in(around.format(filled(FORMS[name]))) == [name]


@pytest.mark.parametrize("name", FORMS)
def test_no_random_key_is_taken_for_a_placeholder(name):
    for seed in range(40):
        assert names_in(filled(FORMS[name], seed)) == [name]


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("filler", ["x", "X", "0", "*", "abcdef123456", "a1b2c3d4e5f6"])
def test_a_shape_with_a_filler_is_silent(name, filler):
    text = re.sub(r"\{(\d+)\w\}", lambda m: (filler * 300)[: int(m[1])], FORMS[name])
    assert names_in("API_KEY=" + text.replace("«", "").replace("»", "")) == []


@pytest.mark.parametrize(
    "form",
    [
        r'"first\n«ghp_{36a}»\nthird"',
        "next=%2Fa%3D«ghp_{36a}»&b=1",
        "\x1b[1;32m«ghp_{36a}»\x1b[0m",
        "_«ghp_{36a}»_",
        "«ghp_{36a}»...",
        "«ghp_{36a}»/«npm_{36a}»",
        "https://x-access-token:«ghs_{36a}»@github.com/a/b",
        "https://api.telegram.org/bot«{10d}:{35a}»/getMe",
    ],
)
def test_a_key_is_found_among_other_characters(form):
    assert names_in(filled(form))


@pytest.mark.parametrize(
    "text",
    [
        "AKIAIOSFODNN7EXAMPLE",
        "sk-ant-api03-put-the-real-production-value-in-this-place",
        "sk-proj-YOUR_OPENAI_PROJECT_KEY_GOES_HERE_0001",
        "sk-" + "1234567890abcdef" * 3,
        "ghp_" + string.ascii_lowercase + string.digits[:10],
        "hf_" + "AutoModelForSequenceClassification",
        "pypi-" + "publish-the-release-with-trusted-publishing-from-github-actions-Workflow-2",
        made_up("sk-ant-api03-", 12) + "...",
        made_up("sk-ant-api03-", 40) + "…",
        made_up("glpat-", 22) + "...",
        made_up("ghp_", 12),
        made_up("task-", 48),
        made_up("Xghp_", 36),
        made_up("STRIPE_KEY=pk_live_", 24),
        made_up("POSTHOG_API_KEY=phc_", 43),
        made_up("sk_test_4eC39HqLyjWD", 12),
        made_up("eyJ", 33) + ".eyJzdWIiOiIxMjM0NTY3ODkwIn0." + made_up("", 43),
        made_up("eyJ", 33) + ".eyJyb2xlIjoiYW5vbiJ9." + made_up("", 43),
        made_up("data:image/png;base64,", 200_000, BASE64),
        made_up("", 300, BASE64) + made_up("/oy2", 43) + made_up("+Pwd", 300, BASE64),
    ],
    ids=lambda text: text[:24],
)
def test_a_look_alike_is_silent(text):
    assert names_in(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("khoá là sk-test123.", ["sk-test123"]),
        ("密钥sk-123456", ["sk-123456"]),
        ("sk-xxxxxxx1", ["sk-xxxxxxx1"]),
        ("task-0123456 sk-learn sk-learning sk-12345", []),
        (made_up("sk-proj-", 120), []),
    ],
)
def test_the_session_shape_is_what_no_other_shape_took(text, expected):
    assert [
        text[secret.start : secret.end] for secret in find_secrets(text) if shape_of(secret).session_only
    ] == expected
