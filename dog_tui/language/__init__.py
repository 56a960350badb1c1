"""The message catalogues, and names in the forms that a sentence needs."""
