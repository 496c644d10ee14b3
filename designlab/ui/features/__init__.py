"""The features of the widgets, each named as its folder in `widgets/src/`.

To add one to the Table:

1. Write its class here, in the module named for its folder in `widgets/src/`. Its attributes are
   its state. A `@Part` returns a TypedDict. Features share the line of play and the viewer through
   `self.controller`, and reach each other as `self.controller[Runs]`.
2. List it in `ui/widgets/table.py`, and give its commands their modes in `ui/base/modes.py`.
   Playtesters get only what `feedback.py` lists.
3. Draw its parts in `widgets/src/`. Register a panel or a tab (`shell/registry.ts`), or a part of
   each player's panel (`board/Players.tsx`). `link.allows(name)` tells whether to offer a button.
   The Table's height is fixed, so what may grow must scroll.
"""
