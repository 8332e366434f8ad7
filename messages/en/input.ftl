### Faults in an input.

## Counts and places, which stand as values in the sentences below

count-value = { $count ->
     [1] 1 value
    *[other] { $count } values
}
count-record = { $count ->
     [1] 1 record
    *[other] { $count } records
}
count-row = { $count ->
     [1] 1 row
    *[other] { $count } rows
}
count-column = { $count ->
     [1] 1 column
    *[other] { $count } columns
}
count-argument = { $count ->
     [1] 1 argument
    *[other] { $count } arguments
}
count-part = { $count ->
     [1] 1 part
    *[other] { $count } parts
}
count-case = { $count ->
     [1] 1 case
    *[other] { $count } cases
}
place-value = value { $index } of { $list }
place-cell = row { $row }, column { $col } of { $grid }
place-record = record { $index } of { $list }
place-in-record = { $field } in record { $index } of `{ $list }`
place-before = before { $place }
place-in = in { $place }
noun-integer = an integer
noun-digit = a digit
noun-truth = a truth value
noun-string = a string
noun-list = a list
noun-rows = a list of rows
noun-cell = a list of a row and a column
noun-letter = a string of one character
noun-json = an integer, a string or a list
noun-bracketed-row = a row in `[` and `]`
noun-closing = the closing `{ $quote }`
noun-next = `,` or `]`
noun-string-end = the end of the string

## Labels

label-declared = declared here
label-expected = expected { $wanted }
label-expected-result = expected
label-expected-case = expected case { $case }
label-not = not { $wanted }
label-not-allowed = not allowed
label-again = again
label-first = first
label-size-source = the size comes from here
label-limit = the limit
label-starts = it starts here
label-left-over = left over
label-lines-left-over = { $count } lines left over
label-last-field = the last field
label-overflow = too large to work out
label-too-many = { $count } too many
label-too-few = { $count } too few
label-too-long = too long
label-broken-rule = the input breaks this rule
label-encoding = this is in another encoding, such as CP949 or Windows-1252

## Values

input-encoding = the input is not in UTF-8
input-encoding-help = save it again with the encoding set to UTF-8
input-empty = the input is empty
input-empty-help = give the input as a file after the rules, or on standard input
input-line-ends = the line ends before { $place }
input-ends = the input ends before { $place }
input-too-short = { $done ->
     [0] `{ $name }` needs { $needed }, but the input ends before the first
    *[other] `{ $name }` needs { $needed }, but the input ends after { $done }
}
input-misshapen = expected { $wanted } for { $place }, but found { $found }
input-unexpected = expected { $wanted } { $place }, but found { $found }
input-unexpected-line-end = expected { $wanted } { $place }, but the line ends
input-unexpected-end = expected { $wanted } { $place }, but the input ends
input-too-large = { $number } does not fit in a 64-bit integer
input-integer-range = integers are in { $range }
input-excepted = { $place } is { $value }, which `except` leaves out
input-empty-range = { $place } is { $value }, but its range is empty
input-out-of-range = { $place } is { $value }, but must be in { $range }
input-no-such-text = { $place } is { $found }, but must be one of { $texts }
input-repeated = { $place } is { $value } again, but must be unique
input-value-note = `{ $name }` is { $value }, from line { $line }
input-shifted-note = so on line { $line }, { $fault }
input-not-one = there must be exactly one of these, but the list has { $count ->
     [1] 1 element
    *[other] { $count } elements
}
input-unmet = the input does not meet a requirement

## Sizes and ends

input-negative-size = `{ $name }` cannot have a size of { $size }
input-oversized = `{ $name }` would be { $rows } by { $cols }, far more than the input holds
input-grid-limit = the limit for a grid is { $cells } cells
input-value-beyond = `{ $name }` is { $value }, beyond its limit of { $limit }
input-count-beyond = `{ $name }` has { $count }, beyond its limit of { $limit }
input-also = also, { $fault }
input-strict-help = without `--strict`, this is only a warning
input-lenient-help = to refuse such an input, use `--strict`
input-wrong-count = `{ $name }` has { $count }, but must have { $allowed }
input-no-marker = the input ends without the { $marker } that closes `{ $name }`
input-stuck = { $element ->
     [text] this is never read, as a text of `{ $name }` is empty
    *[record] this is never read, as a record of `{ $name }` is empty
}
input-left-over = the input goes on after its last field
input-left-over-separator = `{ $name }` ends where no { $separator } follows
input-left-over-full = `{ $name }` has all its elements before this
input-left-over-grid = a blank line ends a `grid()`; if this is more of it, delete that line
input-left-over-word = `{ $name }` ends inside this word; a list, `{ $name }[]`, can read all of it
input-left-over-answer = if this is the expected answer or another case, delete it

## Rows

input-row-length = row { $index } of `{ $name }` has { $values }, but needs { $width }
input-record-length = record { $index } of `{ $name }` has { $values }, but needs { $width }
input-row-goes-on = row { $index } of `{ $name }` goes on after { $columns }
input-spaces-note = spaces are cells here
input-ragged-note = the total is right, so the values were read in order, whatever their lines
input-uneven-help = the rows of a grid are all of one width
input-uneven-lines-help = the rows of a `grid()` are all of one width, and a blank line ends it
input-brackets-help = a grid in brackets is a list of rows, such as `[[1,0],[0,1]]`
input-taken-help = the start of this line was read as `{ $name }`; is a value missing above?
input-crowded-help = `{ $rows }` starts right after `{ $name }`; does this line hold too much?
input-swapped-help = are the height and the width the wrong way round?

## Advice on text that is no value

advice-digits = to read digits that have no spaces between them, write `digits` before `in`
advice-names = the input holds only values, with no title or name before them
advice-title = if this line is a title, delete it: the input holds only values
advice-tab = a tab has no width of its own; put spaces in its place
advice-line-break = U+{ $code } does not show; put a line break in its place
advice-space = U+{ $code } does not show; put a plain space in its place
advice-retype = U+{ $code } does not show; type this part again
advice-thousands = an integer has no `,` in it, and only white space stands between two
advice-rows = write each row on a line of its own, with only spaces between its values
advice-marks = only white space stands between values; put a space in place of each { $marks }
advice-and = { $first } and { $second }
advice-write = write { $number }
advice-point = write { $number }, without the decimal point
advice-minus = write the `-` and its digits with no space between
advice-whole = the input holds whole numbers only, in plain digits

## Many cases

cases-too-few = the input should have { $cases }, but ends after { $done }
cases-unnumbered = case { $case } should start with its number, but starts with { $found }
cases-no-count = expected the count of cases, in { $range }, but found { $found }
cases-no-count-help = for one case, put a line `1` above it
cases-beyond = there are { $count } cases, beyond the limit of { $limit }
cases-which = this is case { $case } of { $count }
cases-first-line-help = the first line is the count of cases; for one case, put a line `1` above it
cases-more-help = if this is another case, raise the count on the first line

## A function's arguments

json-unexpected = expected { $wanted }, but found { $found }
json-too-deep = lists may be nested at most { $depth } deep
json-open-list = this `[` is never closed
json-open-list-help = copy the whole example; its end is missing
json-open-string = this string is never closed
json-argument-count = `{ $name }` takes { $arguments }, but the input has { $values }
json-argument-count-help = give one example: its arguments in order, and then its result if you like
json-record-parts = a record of `{ $name }` needs { $parts }, but this has { $count }
json-wrong-result = the rules give { $result }, but the example expects another result
