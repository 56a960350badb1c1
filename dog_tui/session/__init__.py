"""One person at one table. Front ends give it commands and show its results."""
