name: mindlint
description: Check the markdown that coding agents run on, and annotate the pull request.

inputs:
  args:
    description: More arguments for `mindlint check`. They are split at white space, with no quoting or expansion.
    default: ""
  since:
    description: Report only what is new since the merge base with this ref. It needs `fetch-depth` 0.
    default: ""
  sarif-file:
    description: Also write a SARIF report to this path, taken from the working directory.
    default: ""
  working-directory:
    description: Where the repository is checked out.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ">=3.11"
        update-environment: false # The job's later steps keep their own Python.

    - id: install
      name: Install mindlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # Without -I, Python would run a venv.py or pip.py that lies in the repository under check.
      run: |
        environment="$RUNNER_TEMP/mindlint-environment"
        programs="$environment/bin"
        if [ "$RUNNER_OS" = Windows ]; then
          programs="$environment/Scripts"
        fi
        "$PYTHON" -I -m venv --clear "$environment"
        "$programs/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "mindlint=$programs/mindlint" >> "$GITHUB_OUTPUT"

    - id: check
      name: Run mindlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        MINDLINT: ${{ steps.install.outputs.mindlint }}
        ARGS: ${{ inputs.args }}
        SINCE: ${{ inputs.since }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -d '' -a arguments <<< "$ARGS" || true
        if [ -n "$SINCE" ]; then
          arguments+=("--since=$SINCE")
        fi
        if [ -n "$SARIF_FILE" ]; then
          # The run below annotates the findings and fails the step for them. It finds all its work in the cache.
          "$MINDLINT" check "${arguments[@]}" --exit-zero --format sarif "--output-file=$SARIF_FILE" > /dev/null
        fi
        "$MINDLINT" check "${arguments[@]}" --format github
