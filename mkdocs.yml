site_name: designlab
site_description: Jupyter widgets for board-game designers
# Links name files, so the built site reads from a folder as well as from a server.
use_directory_urls: false

theme:
  name: material
  font: false # the theme's own would come from the network
  favicon: images/icon.svg
  icon:
    logo: material/dice-5-outline
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    primary: white
    accent: blue

extra_css: [manual.css]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

# Under --strict, each of these fails the build.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Tutorial:
      - Make your first game: index.md
  - How to design:
      - Install designlab: installing.md
      - Play at the Table: widgets.md
      - Try a rule change: scenarios.md
      - Write a rule: writing-rules.md
      - Start from a recipe: cookbook.md
      - Lay out a board: boards.md
      - Add teams and scores: players.md
      - Add cards: cards.md
      - Keep secrets: hidden-information.md
  - How to test:
      - Work out the odds: probability.md
      - Playtest with bots: playtesting.md
      - Train or write a bot: bots.md
      - Balance a game: balancing.md
      - Collect people's games: pooling.md
  - How to share:
      - Print a game: printing.md
      - Publish a game: publishing.md
      - Share notebooks: sharing-notebooks.md
      - Teach a class: teaching.md
  - Reference:
      - The games: games.md
      - Games, states and matches: playing.md
      - Hooks and positions: hooks.md
      - Metrics and statistics: statistics.md
      - Formats and limits: files.md
      - Speed: speed.md
      - The API: api.md
      - Architecture: architecture.md
      - Contributing: contributing.md
