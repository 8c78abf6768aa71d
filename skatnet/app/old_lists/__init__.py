"""A round's hand-kept list, from a CSV file or a workbook to evenings.

`files` gives rows of text, and `tables` finds the headings among them. `calendar` dates the rows.
`deals`, `columns` and `totals` each read one form, and `evenings` puts them together.
`proposal` compares the result with what is stored.

No row is dropped in silence. One that can be counted but looks wrong is a doubt, and one that
cannot be counted is a fault, which stops the import. Both are collected in `findings`.
"""
