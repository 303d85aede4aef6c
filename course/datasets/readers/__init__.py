"""Reading files of your own, as people really save them."""
