"""Reads and writes game records. It checks that they are well formed, not that they are legal.

`paths` finds the files, `files` opens them, and `decoding` turns them into text. `pieces` has one
of the `formats` split each file into games, `reader` has them parsed, and `validate` checks them
and builds the `records`. `writer` writes records back, through `outputs`.
"""
