- id: memvet-tidy
  name: memvet tidy --check
  description: Report the lines of CLAUDE.md, AGENTS.md and rule files that the code has outdated.
  entry: memvet tidy --check
  language: python
  # It is a change to the code that outdates a line, so the hook runs whatever the commit touches.
  always_run: true
  pass_filenames: false
