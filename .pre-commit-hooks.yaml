- id: limits
  name: limits
  description: Fail when the source and limits.toml disagree.
  entry: pytest-limits check --staged
  language: python
  # pre-commit's list of files leaves out deletions, and a deleted limit is a finding.
  pass_filenames: false
  always_run: true
