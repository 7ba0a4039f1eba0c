-- Prints each month's degree spectrum, from rows of "source target epoch-seconds" with no header.
-- Usage: INPUT=FILE duckdb -f duckdb_by_month.sql
.mode tabs
WITH endpoints AS (
    SELECT date_trunc('month', make_timestamp(time * 1000000)) AS month, unnest([source, target]) AS vertex
    FROM read_csv(getenv('INPUT'), delim = ' ', header = false, auto_detect = false,
                  columns = {source: 'BIGINT', target: 'BIGINT', time: 'BIGINT'})
), degrees AS (
    SELECT month, count(*) AS degree FROM endpoints GROUP BY month, vertex
)
SELECT strftime(month, '%Y-%m') AS "group", degree, count(*) AS count
FROM degrees GROUP BY month, degree ORDER BY month, degree;
