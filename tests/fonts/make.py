"""Makes the fonts in this folder. Each has one letter, an I whose stem is a fifth of its
weight wide, in thousandths of an em.

Needs: pip install fonttools
"""
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

HERE = Path(__file__).parent


def font(weight: int, embedding: int) -> FontBuilder:
    stem = weight // 5
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in [(0, 700), (stem, 700), (stem, 0)]:
        pen.lineTo(corner)
    pen.closePath()

    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "I"])
    builder.setupCharacterMap({ord("I"): "I"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "I": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "I": (300, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Stem", "styleName": "Regular", "psName": "Stem"})
    builder.setupOS2(usWeightClass=weight, fsType=embedding)
    builder.setupPost()
    return builder


font(400, embedding=0).save(HERE / "regular.ttf")
font(700, embedding=0).save(HERE / "bold.ttf")
font(400, embedding=2).save(HERE / "restricted.ttf")

variable = font(100, embedding=0)
variable.setupFvar([("wght", 100, 100, 900, "Weight")], [])
wider = [(0, 0), (0, 0), (160, 0), (160, 0)] + [(0, 0)] * 4
variable.setupGvar({".notdef": [], "I": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
variable.save(HERE / "variable.ttf")
