"""Inputs drawn from the imported references, the same on every run and never asked twice."""

import random
import sqlite3
from contextlib import closing

from harness import Bench


def column(bench: Bench, sql: str, count: int) -> list[str]:
    with closing(sqlite3.connect(f"file:{bench.database()}?mode=ro", uri=True)) as db:
        values = sorted(value for (value,) in db.execute(sql))
    return random.Random(1).sample(values, min(count, len(values)))


def codes(bench: Bench, count: int) -> list[str]:
    return column(bench, "SELECT DISTINCT military_code FROM crosswalk WHERE active", count)


def occupations(bench: Bench, count: int) -> list[str]:
    return column(bench, "SELECT DISTINCT onet_code FROM tasks", count)


def titles(bench: Bench, count: int) -> list[str]:
    return column(bench, "SELECT DISTINCT title FROM job_titles", count)


def duties(bench: Bench, count: int) -> list[str]:
    """Sentences of about twenty words."""
    return column(bench, "SELECT DISTINCT text FROM tasks WHERE length(text) BETWEEN 80 AND 180", count)


def pdf(pages: list[list[str]]) -> bytes:
    """A plain PDF with one line of text for each string."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for lines in pages:
        shown = "".join(f"<{line.encode('ascii', 'ignore').hex()}> Tj 0 -24 Td " for line in lines)
        content = f"BT /F 6 Tf 20 760 Td {shown}ET"
        page = "/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< {page} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{text}\nendobj\n"
    return f"{body}{table}trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF".encode()
