"""Reading files of your own, as people really save them. What stays in doubt is refused.

`decoding` turns a file into text, and `formats` into the grids of cells that it could be. `headers`
finds the wanted columns by name, or else `positions` by their look. `tables` reads their rows.
"""
