# GitHub checks and tests these cards at each push and pull request.
name: Cards

on: [push, pull_request]

permissions:
  contents: read

env:
  # Fill this in: the place to install kharnage from. It is one of these two:
  # - the address of its Linux archive, which ends in .tar.gz. This takes seconds.
  # - the address of its git repository. It is then built at each run, which takes minutes.
  KHARNAGE_FROM: ""

jobs:
  cards:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Install kharnage
        run: |
          home=$RUNNER_TEMP/kharnage
          mkdir -p "$home/bin"
          case $KHARNAGE_FROM in
            "")
              echo "::error::Fill in KHARNAGE_FROM in .github/workflows/kharnage.yml"
              exit 1 ;;
            *.tar.gz)
              curl --fail --silent --show-error --location "$KHARNAGE_FROM" --output "$home/archive"
              tar -xzf "$home/archive" -C "$home/bin" --strip-components 1 ;;
            *)
              rustup update stable
              cargo +stable install --locked --git "$KHARNAGE_FROM" --root "$home" kharnage ;;
          esac
          echo "$home/bin" >>"$GITHUB_PATH"
      - name: Find mistakes without playing
        run: kharnage check
      - name: Compare each scenario with its snapshot
        run: kharnage test
