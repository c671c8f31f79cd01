"""The board, the tiles and the placing of a word, with no database."""
