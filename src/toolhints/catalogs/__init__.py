"""The bundled catalogs, one generated package each."""
