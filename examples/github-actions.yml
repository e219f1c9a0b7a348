# Measures a pull request's bots against its base, posts the table and fails on a gate.
# Copy it to .github/workflows/, set the repository variable SNAG_REPOSITORY to the OWNER/NAME of
# your copy of snag, and make tools/play-matches your own script for playing matches.
name: Bots

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  measure:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          path: change
      - uses: actions/checkout@v4
        with:
          path: base
          ref: ${{ github.event.pull_request.base.sha }}
      - uses: actions/checkout@v4
        with:
          path: snag
          repository: ${{ vars.SNAG_REPOSITORY }}

      - name: Install snag
        run: |
          snag/scripts/install-packages build
          snag/scripts/build -DSNAG_TESTS=OFF
          sudo cmake --install snag/build

      # Use the same spawns or seeds in both arms, and log them, so that the matches pair.
      - name: Play both arms
        run: |
          base/tools/play-matches runs/base
          change/tools/play-matches runs/change

      # Status 1 is a failed gate, which must not stop the table from being posted.
      - name: Measure
        id: measure
        run: |
          status=0
          snag report runs/base --vs runs/change --maps change/maps -o report \
            --gate 'ratio(stuck)<=1.1' --gate 'new_spots==0' || status=$?
          echo "status=$status" >>"$GITHUB_OUTPUT"
          test "$status" -le 1

      - uses: actions/upload-artifact@v4
        with:
          name: snag-report
          path: report

      # A comment cannot show the artifact's pictures, so their lines are dropped.
      - name: Show the table
        run: sed '/^!\[/d' report/report.md | tee comment.md >>"$GITHUB_STEP_SUMMARY"

      # A fork's pull request has a token that cannot comment; it has the job's summary.
      - name: Post the table
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        run: gh pr comment "$PULL_REQUEST" --body-file comment.md --edit-last --create-if-none

      - name: Apply the gates
        if: steps.measure.outputs.status != '0'
        run: |
          echo "::error::A gate failed; the job's summary says which."
          exit 1
