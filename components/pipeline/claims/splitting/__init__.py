"""How `claim_splitter` reads an answer: filler, references, and the words that claims borrow."""
