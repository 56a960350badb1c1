"""Turns what a player types into commands.

tokens, context        a line's words, and what they mean at this table
verbs, verb_arguments  every verb, declared once, and the words that may follow it
moves/                 moves in words and in shorthand
answers/               questions and remarks
reader                 the one order in which a line is read: answer, verb, move, question
types                  the commands
"""
