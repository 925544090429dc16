"""The patterns that ``init`` writes under ``[sweep.exclude_if]``. Only the inventory's apply."""

from pytest_limits.repository.kinds import FileKind

_PATTERNS: dict[FileKind, str] = {
    "test": """
        tests/ test/ e2e/ cypress/ molecule/ __tests__/ __mocks__/ *test*/ *e2e*/ conftest.py
        *test*.py *.test.* *.spec.* *.cy.* *.stories.* *[-.]e2e* *.e2e-spec.* *.config.* *.conf.js
        *.setup.* setupTests.* *.tftest.hcl **/qa/*.py **/steps/*.py locust*.py *.js
    """,
    "migration": "migrations/ **/alembic/versions/",
    "vendored": """
        vendor/ _vendor/ vendored/ _vendored/ third_party/ node_modules/ site-packages/
    """,
    "documentation": "/docs/ /doc/ /examples/",
    "generated": "/build/ dist/ *.js *.mjs *.cjs *.d.ts *.d.mts *.d.cts",
    "tooling": """
        .github/ .gitlab/ .gitea/ .forgejo/ .circleci/ .buildkite/ .woodpecker/ .tekton/ ci/ .ci/
        .devcontainer/ .vscode/ .idea/ .husky/ .githooks/ .changeset/ .yarn/ .claude/ .cursor/
        .gitlab-ci* .travis.y*ml .drone.y*ml .woodpecker.y*ml *appveyor.y*ml azure-pipelines*
        bitbucket-pipelines.yml buildspec*.y*ml *cloudbuild*.y*ml .readthedocs.y*ml mkdocs*.y*ml
        .*rc.* .*lint* .pre-commit-* .golangci* .goreleaser* .rubocop* .codeclimate* .coderabbit*
        .deepsource.toml .gitleaks* .gitpod* .mergify* *codecov.y*ml crowdin.y*ml *lefthook*
        [Tt]askfile* skaffold*.y*ml Chart.y*ml values.schema.json action.y*ml environment.y*ml
        limits.toml pyproject.toml Cargo.toml *ruff.toml uv.toml *mise.toml pixi.toml cliff.toml
        setup.cfg tox.ini mypy.ini pytest.ini alembic.ini package.json composer.json deno.json*
        [jt]sconfig*.json biome.json* turbo.json nx.json angular.json *renovate.json* lighthouserc*
        pyrightconfig.json devcontainer.json pnpm-workspace.yaml .terraform* gradlew mvnw
        package-lock.json npm-shrinkwrap.json pnpm-lock.yaml *.lock.json
    """,
    "translation": """
        locale/ locales/ lang/ langs/ languages/ i18n/ l10n/ intl/ translation*/ messages/
    """,
    "data": """
        fixtures/ *[-_]fixtures/ __fixtures__/ __snapshots__/ testdata/ test[-_]data/ cassettes/
        mocks/ *.json *.yaml *.yml
    """,
}
DEFAULTS = {kind: patterns.split() for kind, patterns in _PATTERNS.items()}
