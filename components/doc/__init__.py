"""The pair Doc and the answer Doc: their layout, links, records and extensions."""
