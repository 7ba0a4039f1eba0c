"""Prints the degree spectrum of an edge list, as Polars counts it when told the schema.

Usage: polars_spectrum.py JOB DELIMITER HEADER TYPES FILE...

JOB is empty, weighted, sides or month. HEADER is true or false. TYPES are the columns' SQL types.
"""

import sys

import polars as pl

TYPES = {"BIGINT": pl.Int64, "VARCHAR": pl.String, "DOUBLE": pl.Float64}

job, delimiter, header, types, *paths = sys.argv[1:]
if paths[0].endswith(".parquet"):
    edges = pl.scan_parquet(paths).rename({"source": "c0", "target": "c1"})
else:
    edges = pl.scan_csv(
        sys.stdin.buffer.read() if paths == ["/dev/stdin"] else paths,
        separator=delimiter,
        has_header=False,
        skip_rows=int(header == "true"),
        schema={f"c{i}": TYPES[kind] for i, kind in enumerate(types.split(","))},
    )


def end(side):
    extra = {
        "weighted": [pl.col("c2")],
        "sides": [pl.lit(side, pl.Int8).alias("part")],
        "month": [pl.from_epoch("c2").dt.truncate("1mo").alias("part")],
    }
    return edges.select(pl.col(f"c{side}").alias("v"), *extra.get(job, []))


part = ["part"] if job in ("sides", "month") else []
degree = pl.col("c2").sum() if job == "weighted" else pl.len()
degrees = pl.concat([end(0), end(1)]).group_by(*part, "v").agg(degree.alias("degree"))
# The streaming engine is the faster of Polars's two on these jobs.
spectrum = degrees.group_by(*part, "degree").len().collect(engine="streaming")
spectrum.select("degree", "len").write_csv(sys.stdout, separator="\t", include_header=False)
