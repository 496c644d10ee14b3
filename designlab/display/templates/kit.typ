// A print-and-play kit. Everything from the game comes as data, so none of it is read as markup.
#let data = json(bytes(sys.inputs.data))
#let faint = rgb("#5d6873")
#let hairline = 0.4pt + faint
#let drawn(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let small(body) = text(size: 8pt, fill: faint, body)

#let ruler = box(width: 50mm, height: 2mm, {
  place(bottom, line(length: 50mm, stroke: 0.6pt))
  for mark in range(6) { place(dx: mark * 10mm, line(angle: 90deg, length: 2mm, stroke: 0.6pt)) }
})
#let footer(left) = context small[#left #h(1fr) #counter(page).display("1 / 1", both: true)]

#set document(title: data.name)
#set text(font: data.fonts, size: 9.5pt)
#set page(width: data.paper.at(0) * 1mm, height: data.paper.at(1) * 1mm, footer-descent: 3mm)

// The drawing starts 28 mm down and ends 18 mm up, as HEAD_AND_FOOT in kit/paper.py has it.
#for sheet in data.sheets {
  if sheet.title == "" {
    page(margin: 0mm, place(top + left, drawn(sheet.svg, width: sheet.width * 1mm)))
    continue
  }
  page(
    margin: (x: 10mm, top: 10mm, bottom: 16mm),
    footer: footer[#ruler #h(2mm) This line is 50 mm. If it is not, print at 100%, not fit to page.],
    {
      block(height: 17mm, clip: true, inset: (top: 1mm), {
        text(size: 13pt, weight: "bold")[#data.name: #sheet.title]
        block(above: 2.5mm, small(sheet.advice))
      })
      place(top + left, dy: 18mm, drawn(sheet.svg, width: sheet.width * 1mm))
    },
  )
}

#set page(margin: (x: 15mm, top: 15mm, bottom: 18mm), footer: footer(data.name))
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 2): set text(size: 10.5pt)

#page(columns: 2, {
  place(top, scope: "parent", float: true, heading(level: 1)[#data.name: rules])
  par(data.introduction)
  if data.diagram != "" { drawn(data.diagram, width: 62mm, height: 62mm, fit: "contain") }
  grid(
    columns: (9mm, 1fr, 9mm, 1fr),
    align: horizon,
    gutter: 1.5mm,
    ..data.kinds.map(((name, svg)) => (drawn(svg, width: 9mm), name)).flatten()
  )
  for (title, paragraphs) in data.sections {
    heading(level: 2, title)
    for paragraph in paragraphs { par(paragraph) }
  }
  for count in data.counts {
    block(breakable: false, {
      heading(level: 2)[#count: keep count here]
      table(
        columns: (22mm, 1fr),
        rows: 9mm,
        stroke: hairline,
        align: horizon,
        ..data.players.map(player => (player, [])).flatten()
      )
    })
  }
})

#let blank(label) = [#label #box(width: 1fr, stroke: (bottom: hairline))]
#let parts = if data.dice { ("roll", "move") } else { ("move",) }
#let blocks = if data.players.len() <= 2 { 2 } else { 1 }
#let rounds = 25
// Turns are numbered as everywhere else: each player's counts.
#let turns-of(round) = {
  let last = round * data.players.len()
  if data.players.len() == 1 [#last] else [#(last - data.players.len() + 1)–#last]
}
#let turns(first) = table(
  columns: (13mm, ..data.players.map(_ => parts.map(part => if part == "roll" { 2fr } else { 3fr })).flatten()),
  rows: (auto, auto, 6mm),
  stroke: hairline,
  inset: 1.2mm,
  align: center + horizon,
  table.cell(rowspan: 2, small[Turns]),
  ..data.players.map(player => table.cell(colspan: parts.len(), strong(player))),
  ..data.players.map(_ => parts.map(small)).flatten(),
  ..range(first, first + rounds)
    .map(round => (small(turns-of(round)), ..range(data.players.len() * parts.len()).map(_ => [])))
    .flatten()
)

#heading(level: 1)[#data.name: playtest record]
#if data.changes != "" { small(data.changes) }
#v(2mm)
#grid(
  columns: (1fr, 1fr),
  gutter: 5mm,
  blank[Date],
  blank[What we are testing],
  ..data.players.map(blank)
)
#v(1mm)
#grid(columns: (1fr,) * blocks, gutter: 5mm, ..range(blocks).map(n => turns(1 + n * rounds)))
#v(2mm)
#grid(
  columns: (3fr, 4fr, 2fr, 3fr),
  gutter: 5mm,
  blank[Winner],
  blank[How it ended],
  blank[Minutes],
  blank[Rating, 1 to 5],
)
#v(2mm)
#grid(
  columns: 1fr,
  gutter: 6mm,
  blank[The best moment],
  blank[When did the result feel settled?],
  blank[Which rule was unclear?],
  blank[What we would change],
)
