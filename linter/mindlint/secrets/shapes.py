"""The table of shapes. docs/secrets.md gives the source of each.

Where two shapes match the same text, the earlier one names it. A distinctive prefix takes any body from a least length
up, because providers lengthen their keys without notice; a short or common prefix takes only the known length.
"""

from mindlint.secrets.shape import Shape, alnum, base64, digits, dotted, hexadecimal, urlsafe

PRIVATE_KEY = Shape("private key", kind="private-key")
URL_PASSWORD = Shape("password in a URL", kind="password")
CHOSEN_URL_PASSWORD = URL_PASSWORD._replace(certain=False)
NAMED_VALUE = Shape("password or key", kind="password")
LIKELY_VALUE = NAMED_VALUE._replace(certain=False)
SEED_PHRASE = Shape("wallet's seed phrase", kind="private-key")
WALLET_KEY = Shape("wallet's private key", kind="private-key")
RPC_KEY = Shape("key in an RPC URL", certain=False)
SESSION_KEY = Shape("key that starts with sk-", session_only=True, certain=False)
SESSION_VALUE = NAMED_VALUE._replace(session_only=True, certain=False)

UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

_MODEL_PROVIDERS = (
    Shape("Anthropic admin key", "sk-ant-admin01-", urlsafe(32)),
    Shape("Anthropic OAuth token", "sk-ant-oat01- sk-ant-ort01-", urlsafe(32)),
    Shape("Anthropic API key", "sk-ant-", urlsafe(32)),
    Shape("OpenAI project key", "sk-proj-", urlsafe(32)),
    Shape("OpenAI service account key", "sk-svcacct-", urlsafe(32)),
    Shape("OpenAI admin key", "sk-admin-", urlsafe(32)),
    Shape("OpenRouter API key", "sk-or-v1-", alnum(32)),
    Shape("MiniMax API key", "sk-api-", urlsafe(64)),
    Shape("Langfuse secret key", "sk-lf-", UUID),
    Shape("DeepSeek or DashScope API key", "sk-", hexadecimal(32, 32)),
    Shape("OpenAI-style API key", "sk- sk-None-", alnum(20)),
    Shape("Google API key", "AIza", urlsafe(35)),
    Shape("Groq API key", "gsk_", alnum(40)),
    Shape("xAI API key", "xai-", alnum(40, also="_")),
    Shape("Perplexity API key", "pplx-", alnum(40)),
    Shape("Hugging Face token", "hf_ api_org_", alnum(30)),
    Shape("Replicate API token", "r8_", urlsafe(32)),
    Shape("NVIDIA API key", "nvapi-", urlsafe(40)),
    Shape("Cerebras API key", "csk-", alnum(40)),
    Shape("Together AI API key", "tgp_v1_", urlsafe(40)),
    Shape("Amazon Bedrock API key", "ABSK bedrock-api-key-", base64(80)),
    Shape("Zhipu API key", body=hexadecimal(32, 32) + r"\." + alnum(16, 16), outline="a" * 32 + "." + "a" * 16),
    Shape("ElevenLabs API key", "sk_", hexadecimal(48, 48)),
    Shape("LangSmith API key", "lsv2_pt_ lsv2_sk_", alnum(32, also="_")),
    Shape("Pinecone API key", "pcsk_", alnum(40, also="_")),
    Shape("Tavily API key", "tvly- tvly-dev- tvly-prod-", alnum(28)),
    Shape("Firecrawl API key", "fc-", hexadecimal(32, 32)),
    Shape("Jina API key", "jina_", urlsafe(50)),
)

_CODE_HOSTS = (
    Shape("GitHub personal access token", "ghp_", alnum(36)),
    Shape("GitHub fine-grained token", "github_pat_", alnum(50, also="_")),
    Shape("GitHub OAuth token", "gho_", alnum(36)),
    Shape("GitHub App token", "ghu_ ghs_ ghr_", alnum(36)),
    Shape("GitLab personal access token", "glpat-", dotted(20)),
    Shape("GitLab runner token", "glrt- glrtr- GR1348941", dotted(20)),
    Shape("GitLab service token", "gldt- glptt- glcbt- gloas- glagent- glsoat- glft- glimt- glffct- glwt-", dotted(20)),
    Shape("Atlassian API token", "ATATT ATCTT", alnum(100, also="=_-")),
    Shape("Bitbucket app password", "ATBB", alnum(28)),
    Shape("CircleCI token", "CCIPAT_", alnum(40, also="_")),
    Shape("Buildkite token", "bkua_ bkaa_ bkar_ bkct_ bkpt_ bkpat_ bkps_", alnum(40)),
    Shape("Sourcegraph token", "sgp_", alnum(40, also="_")),
    Shape("SonarQube token", "squ_ sqp_ sqa_", alnum(40)),
)

_CLOUDS = (
    Shape("AWS access key ID", "AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}(?![A-Za-z0-9])"),
    Shape("Google OAuth client secret", "GOCSPX-", urlsafe(24)),
    Shape("Google OAuth access token", "ya29. ya29.c.", dotted(30)),
    Shape("Azure access key", "AccountKey= SharedAccessKey=", base64(40), prefix_is_label=True),
    Shape("Microsoft Entra client secret", body=r"[\w.~-]{3}[78]Q~" + alnum(31, 34, "_.~-"), marker="Q~"),
    Shape("Alibaba Cloud access key ID", "LTAI", alnum(16, 26)),
    Shape("Tencent Cloud secret ID", "AKID", alnum(32, 32)),
    Shape("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", alnum(60)),
    Shape("Cloudflare API token", "cfut_ cfat_ cfoat_ cfk_", alnum(40)),
    Shape("Heroku API token", "HRKU-", urlsafe(36)),
    Shape("Fly.io token", "fo1_ fm1r_ fm1a_ fm2_", base64(40)),
    Shape("Vercel token", "vcp_ vci_ vca_ vcr_ vck_", urlsafe(40)),
    Shape("Netlify token", "nfp_ nfc_ nfo_ nfu_ nfb_", alnum(36)),
    Shape("Supabase access token", "sbp_ sbp_oauth_", alnum(40)),
    Shape("Supabase secret key", "sb_secret_", urlsafe(22)),
    Shape("PlanetScale token", "pscale_tkn_ pscale_pw_ pscale_oauth_", urlsafe(32)),
    Shape("Databricks token", "dapi", hexadecimal(32, 32) + r"(?:-\d\b)?"),
    Shape("Vault token", "hvs. hvb.", urlsafe(24)),
    Shape("Terraform Cloud token", body=alnum(14, 14) + r"\.atlasv1\." + urlsafe(60), marker=".atlasv1."),
    Shape("Pulumi token", "pul-", hexadecimal(40, 40)),
    Shape("Doppler token", "dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.", r"(?:[\w-]{2,35}\.)?" + alnum(40)),
    Shape("Tailscale key", "tskey-", urlsafe(24)),
    Shape("1Password service account token", "ops_eyJ", base64(100)),
    Shape("age secret key", "AGE-SECRET-KEY-1", alnum(58)),
)

_CHAT_AND_MAIL = (
    Shape("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xoxe.xoxb- xoxe.xoxp-", alnum(24, also="-")),
    Shape("Slack app token", "xapp-", alnum(32, also="-")),
    Shape(
        "Slack webhook secret",
        "hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/",
        "(?:[A-Za-z0-9]{1,20}/){2,3}" + alnum(20),
        prefix_is_label=True,
    ),
    Shape(
        "Discord bot token",
        body="[MNO]" + urlsafe(22, 27) + r"\." + urlsafe(6, 6) + r"\." + urlsafe(27),
        outline="a" * 23 + ".aaaaaa." + "a" * 27,
    ),
    Shape(
        "Discord webhook secret",
        "discord.com/api/webhooks/ discordapp.com/api/webhooks/",
        digits(17, 20) + "/" + urlsafe(60),
        prefix_is_label=True,
    ),
    Shape("Telegram bot token", body=digits(8, 11) + ":" + urlsafe(34, 37), outline="a" * 8 + ":" + "a" * 34),
    Shape(
        "Feishu webhook secret",
        "feishu.cn/open-apis/bot/v2/hook/ larksuite.com/open-apis/bot/v2/hook/",
        UUID,
        prefix_is_label=True,
    ),
    Shape("Twilio API key", body="SK" + hexadecimal(32, 32), marker="SK"),
    Shape("SendGrid API key", "SG.", urlsafe(20, 24) + r"\." + urlsafe(39)),
    Shape("Mailgun API key", "key-", hexadecimal(32, 32)),
    Shape("Mailchimp API key", body=hexadecimal(32, 32) + r"-us\d\d?\b", marker="-us"),
    Shape("Brevo API key", "xkeysib- xsmtpsib-", alnum(64, also="-")),
    Shape("Resend API key", "re_", alnum(8, 8) + "_" + alnum(24, 24)),
)

_PAYMENTS = (
    Shape("Stripe secret key", "sk_live_ sk_test_ rk_live_ rk_test_", alnum(20)),
    Shape("Stripe webhook secret", "whsec_", alnum(30, also="+/") + "={0,2}"),
    Shape("Square token", "sq0atp- sq0csp-", urlsafe(22)),
    Shape("Shopify token", "shpat_ shpca_ shppa_ shpss_", alnum(32)),
)

_REGISTRIES = (
    Shape("npm token", "npm_", alnum(36)),
    Shape("PyPI token", "pypi-", urlsafe(70)),
    Shape("RubyGems API key", "rubygems_", alnum(48)),
    Shape("crates.io token", "cio", alnum(32, 32)),
    Shape("NuGet API key", "oy2", alnum(43, 43)),
    Shape("Docker Hub token", "dckr_pat_ dckr_oat_", urlsafe(24)),
    Shape("JFrog API key", "AKCp", alnum(60)),
)

_OTHER_SERVICES = (
    Shape("Notion token", "ntn_ secret_", alnum(43, 50)),
    Shape("Linear API key", "lin_api_ lin_oauth_", alnum(36)),
    Shape("Figma token", "figd_", urlsafe(38)),
    Shape("Airtable token", "pat", alnum(14, 14) + r"\." + hexadecimal(64, 64)),
    Shape("Postman API key", "PMAK-", alnum(50, also="-")),
    Shape("Sentry token", "sntrys_ sntryu_", alnum(60, also="+/=_")),
    Shape("Grafana token", "glsa_ glc_", base64(32)),
    Shape("New Relic API key", "NRAK-", alnum(27)),
    Shape("PostHog personal API key", "phx_", alnum(40)),
    # The lookbehind keeps `eyJ-eyJ-eyJ-...` linear.
    Shape("JSON Web Token", "eyJ", r"(?<![\w-][_-]eyJ)" + urlsafe(10) + r"\." + urlsafe(10) + r"\." + urlsafe(20)),
)

_WALLETS = (Shape("extended wallet key", "xprv yprv zprv", alnum(107, 107), kind="private-key"),)

TOKENS = (
    *_MODEL_PROVIDERS,
    *_CODE_HOSTS,
    *_CLOUDS,
    *_CHAT_AND_MAIL,
    *_PAYMENTS,
    *_REGISTRIES,
    *_OTHER_SERVICES,
    *_WALLETS,
)

# `Secret.shape` is an index into this, so a cache of secrets holds only for one version of the table.
SHAPES = (
    *TOKENS,
    *(PRIVATE_KEY, SEED_PHRASE, WALLET_KEY, RPC_KEY, URL_PASSWORD, CHOSEN_URL_PASSWORD),
    *(NAMED_VALUE, LIKELY_VALUE, SESSION_KEY, SESSION_VALUE),
)
