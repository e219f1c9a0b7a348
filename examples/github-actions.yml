# Measures a pull request's bots against its base, posts the table and fails on a gate.
# Copy it to .github/workflows/, set SNAG_REPOSITORY below, and make tools/play-match your own
# script that plays one match and prints its log.
name: Bots

on: pull_request

permissions:
  contents: read
  pull-requests: write

# Written here, since a fork's pull request gets neither repository variables nor secrets. For the
# same reason it must be a public repository.
env:
  SNAG_REPOSITORY: OWNER/snag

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
          repository: ${{ env.SNAG_REPOSITORY }}

      - name: Install snag
        run: |
          snag/scripts/install-packages build
          snag/scripts/build -DSNAG_TESTS=OFF
          sudo cmake --install snag/build

      # Status 1 is a failed gate, which must not stop the table from being posted.
      - name: Play and measure
        id: measure
        run: |
          status=0
          snag run --base 'base/tools/play-match {map} {seed}' \
            --change 'change/tools/play-match {map} {seed}' --map yard,dock --pairs 60 \
            --until stuck --gate 'ratio(stuck)<=1.25' --gate 'new_spots==0' \
            --maps change/maps -o report || status=$?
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
