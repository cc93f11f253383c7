"""What the page offers to try."""

PAIRS = {
    "Contradiction": ("Several men pull in a fishing net.", "One man holds the net."),
    "Entailment": (
        "Two girls are playing violins on a busy street.",
        "Two children are making music outdoors.",
    ),
    "Something added": (
        "People are shopping for vegetables at a market.",
        "People are shopping for vegetables with their children.",
    ),
    "Negation": ("The tenant does not own a pet.", "The tenant does not own a small dog."),
    "Quantifiers": ("All animals need clean water.", "Some dogs need water."),
    "Quantities": (
        "Passwords must have at least 12 characters.",
        "Passwords must have at least 8 characters.",
    ),
}

SOURCE = """\
The city library will close for renovation on 4 May. The work is expected to take 14 days and \
will cost $1.2 million.

Borrowers may return books at the town hall during the closure. No late fees will be charged. \
The director said that the new reading room will seat at least 80 people."""

CLAIMS = """\
The work is expected to take two weeks.
The renovation will cost $12 million.
Books can be returned at the town hall.
The renovation includes a café."""

CHAT = [
    ("source", "## Day ticket\nIt costs £12. Bicycles are not allowed."),
    ("source", "## Season ticket\nIt costs £340 a year. Bicycles travel free."),
    ("question", "Which ticket should I buy?"),
    (
        "claims",
        "Great question! Here is a summary:\n\n"
        "- The **day ticket** costs £12 [1].\n"
        "- The **season ticket** costs £340 a year [1].\n"
        "- Bicycles travel free with a day ticket [2].\n\n"
        "Let me know if you need anything else.",
    ),
]
