"""The ways through the program away from a table, each written once for both front ends."""
