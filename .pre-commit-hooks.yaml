# Moving or deleting a source file breaks markdown that is not staged, so both hooks always check the whole project.
- id: mindlint
  name: mindlint
  description: Check that the markdown which coding agents run on is still true.
  entry: mindlint check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: mindlint-fix
  name: mindlint --fix
  description: Apply mindlint's safe fixes, and report what remains.
  entry: mindlint check --fix
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
