name: mindlint
description: Check the markdown that coding agents run on, and annotate the pull request.

inputs:
  args:
    description: More arguments for `mindlint check`. They are split at white space, with no quoting or expansion.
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
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -d '' -a arguments <<< "$ARGS" || true
        if [ -n "$SARIF_FILE" ]; then
          mkdir -p -- "$(dirname -- "$SARIF_FILE")"
          # Exit 1 means findings, and the run below fails the step for those.
          "$MINDLINT" check "${arguments[@]}" --format sarif > "$SARIF_FILE" || { code=$?; [ $code = 1 ] || exit $code; }
        fi
        "$MINDLINT" check "${arguments[@]}" --format github
