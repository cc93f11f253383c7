"""An answer's claims, judged against their evidence."""
