"""Prints each month's degree spectrum, from rows of "source target epoch-seconds" with no header.

Usage: polars_by_month.py FILE
"""

import sys

import polars as pl

edges = pl.scan_csv(
    sys.argv[1], separator=" ", has_header=False, schema={"source": pl.Int64, "target": pl.Int64, "time": pl.Int64}
).with_columns(month=pl.from_epoch("time").dt.truncate("1mo"))
spectrum = (
    pl.concat([edges.select("month", vertex=side) for side in ("source", "target")])
    .group_by("month", "vertex")
    .agg(degree=pl.len())
    .group_by("month", "degree")
    .agg(count=pl.len())
    .sort("month", "degree")
    .select(pl.col("month").dt.strftime("%Y-%m").alias("group"), "degree", "count")
)
spectrum.collect(engine="streaming").write_csv(sys.stdout, separator="\t")
