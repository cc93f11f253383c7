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

RULES = """\
SEC-1: Visitors must be escorted at all times.
SEC-2: Access logs must be kept for at least 180 days.
SEC-3: Staff must lock their screens when they leave their desks.
OPS-1: Couriers who visit may walk to the post room alone.
OPS-2: Access logs shall be deleted after 90 days.
OPS-3: Employees are required to lock their screens when away from their desks.
OPS-4: Parcels must be signed for."""

BEFORE = """\
## Payment
1. The Customer should pay each invoice within 60 days.
2. The Customer may cancel an order before it ships.
3. The Supplier shall notify the Customer of any delay.

## Support
4. The Supplier must restore the service after an outage."""

AFTER = """\
## Payment
1. The Customer must pay each invoice within 30 days.
2. Late payments bear interest at 8%.
3. The Customer may not cancel an order before it ships.
4. The Supplier must inform the Customer of any delay.

## Support
5. The Supplier must use reasonable efforts to restore the service after an outage."""
