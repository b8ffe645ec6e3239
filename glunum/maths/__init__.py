"""One grammar from tokens to trees, and exact judging of them."""
