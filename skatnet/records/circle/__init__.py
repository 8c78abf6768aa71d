"""A circle: its signed notes, and the one list that follows from them and the matches.

`Minutes` holds the notes and answers that are sound. A `Circle` says which of them count, and a
`Book` makes the list. None of them depends on the order in which things have come, and only
`folder` touches the disk.
"""
