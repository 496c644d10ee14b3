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
  - Getting started: index.md
  - Installing: installing.md
  - Playing:
      - The widgets: widgets.md
      - The games: games.md
      - Secret games: secret-games-at-the-table.md
      - Clocks and real dice: tournament-play.md
      - From Python: playing.md
  - Designing:
      - Scenarios: scenarios.md
      - Writing rules: writing-rules.md
      - Players and results: players.md
      - Boards: boards.md
      - Cards: cards.md
      - Cookbook: cookbook.md
      - Hidden information: hidden-information.md
      - Dice and solved games: probability.md
  - Playtesting:
      - Playtests and statistics: playtesting.md
      - Balancing: balancing.md
      - Cores and clusters: long-runs.md
      - Bots: bots.md
      - People's games: pooling.md
  - Teaching and sharing:
      - Teaching: teaching.md
      - Sharing notebooks: sharing-notebooks.md
      - Web pages and pictures: sharing.md
      - Print and play: printing.md
  - Reference:
      - Formats and limits: files.md
      - Speed: speed.md
      - The API: api.md
      - Architecture: architecture.md
      - Contributing: contributing.md
