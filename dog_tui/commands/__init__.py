"""Reads what a player types. Nothing here knows about Textual.

vocabulary, tokens              words, and what they mean at this table
orders, sentence, shorthand     what is asked for, and the two ways to write it
resolve, tries, swaps, judging  the legal move that an order comes to, or the rule against it
reader                          whether a line is an answer, a verb or a move
inquiries, requests, wishes     the verbs: for me, for the table, for the front end
listing, roster, problems       what is said back
peek, completion                while the line is still being typed
"""
