"""English and German: the catalogue, the terms of Skat, and a sentence for each code."""
