"""The chunked backend: NumPy operations on chunks of rows, in bounded memory."""
