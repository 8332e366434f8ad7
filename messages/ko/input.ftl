### Faults in an input.

## Counts and places, which stand as values in the sentences below

count-value = 값 { $count }개
count-record = 레코드 { $count }개
count-row = 행 { $count }개
count-column = 열 { $count }개
count-argument = 인자 { $count }개
count-part = 항목 { $count }개
count-case = 테스트 케이스 { $count }개
place-value = { $list }의 { $index }번째 값
place-cell = { $grid }의 { $row }행 { $col }열
place-record = { $list }의 { $index }번째 레코드
place-in-record = `{ $list }`의 { $index }번째 레코드에 있는 { $field }
place-before = { $place } 앞
place-in = { $place }
noun-integer = 정수
noun-digit = 숫자 한 자리
noun-truth = 불리언 값
noun-string = 문자열
noun-list = 리스트
noun-rows = 행의 리스트
noun-cell = [행, 열] 꼴의 리스트
noun-letter = 한 글자짜리 문자열
noun-json = 정수, 문자열 또는 리스트
noun-bracketed-row = `[`와 `]`로 감싼 행
noun-closing = 닫는 따옴표 `{ $quote }`
noun-next = `,` 또는 `]`
noun-string-end = 문자열의 끝

## Labels

label-declared = 여기에 선언됨
label-expected = 필요한 것: { $wanted }
label-expected-result = 예제의 결과
label-expected-case = { $case }번 케이스가 와야 할 자리
label-not = { $wanted } 아님
label-not-allowed = 허용되지 않음
label-again = 다시 나옴
label-first = 처음 나온 곳
label-size-source = 크기는 이 값에서 정해짐
label-limit = 제한
label-starts = 여기서 시작
label-left-over = 남은 부분
label-lines-left-over = 남은 { $count }줄
label-last-field = 마지막 필드
label-overflow = 너무 커서 계산할 수 없음
label-too-many = { $count }개 많음
label-too-few = { $count }개 모자람
label-too-long = 너무 긺
label-broken-rule = 입력이 이 조건을 어김
label-encoding = CP949 같은 다른 인코딩으로 저장된 부분

## Values

input-encoding = 입력이 UTF-8이 아닙니다
input-encoding-help = 인코딩을 UTF-8로 바꿔 다시 저장하세요
input-empty = 입력이 비어 있습니다
input-empty-help = 규칙 파일 뒤에 입력 파일을 적거나, 표준 입력으로 넣으세요
input-line-ends = { $place }에 이르기 전에 줄이 끝났습니다
input-ends = { $place }에 이르기 전에 입력이 끝났습니다
input-too-short = `{ $name }`에는 { $needed }가 필요한데, { $done }개만 읽고 입력이 끝났습니다
input-misshapen = { $place } 자리에는 { JOSA($wanted, "이", "가") } 와야 하는데, 실제로는 { $found }입니다
input-unexpected = { $place }에 있어야 할 것은 { $wanted }인데, 실제로는 { $found }입니다
input-unexpected-line-end = { $place }에 있어야 할 것은 { $wanted }인데, 줄이 끝났습니다
input-unexpected-end = { $place }에 있어야 할 것은 { $wanted }인데, 입력이 끝났습니다
input-too-large = 64비트 정수에 담을 수 없는 수입니다: { $number }
input-integer-range = 정수의 범위는 { $range }입니다
input-excepted = { $place }에 { $value }, 즉 `except`로 제외한 값이 있습니다
input-empty-range = { $place } 자리의 값은 { $value }인데, 허용 범위가 비어 있습니다
input-out-of-range = { $place } 자리의 값은 { $value }인데, 허용 범위는 { $range }입니다
input-no-such-text = { $place } 자리의 값은 { $found }인데, { $texts } 중 하나여야 합니다
input-repeated = { $place } 자리에 앞서 나온 값({ $value })이 또 나왔는데, 중복은 허용되지 않습니다
input-value-note = `{ $name }`의 값은 { $line }번 줄의 { $value }입니다
input-shifted-note = 그 때문에 { $line }번 줄에서: { $fault }
input-not-one = 정확히 하나만 있어야 하는데, { $count }개입니다
input-unmet = 입력이 조건을 만족하지 않습니다

## Sizes and ends

input-negative-size = `{ $name }`의 크기가 { $size }일 수는 없습니다
input-oversized = `{ $name }`의 크기가 { $rows }×{ $cols }인데, 입력에 든 값보다 훨씬 많습니다
input-grid-limit = 격자는 최대 { $cells }칸입니다
input-value-beyond = `{ $name }`의 값은 { $value }인데, 문제의 제한은 { $limit }까지입니다
input-count-beyond = `{ $name }`에 { $count }가 있는데, 문제의 제한은 { $limit }개까지입니다
input-also = 또한 { $fault }
input-strict-help = `--strict`를 빼면 경고만 하고 실행합니다
input-lenient-help = 이런 입력을 거부하려면 `--strict`를 쓰세요
input-wrong-count = `{ $name }`에 { $count }가 있는데, { $allowed }개여야 합니다
input-no-marker = `{ $name }`의 끝 표시({ $marker }) 없이 입력이 끝났습니다
input-stuck = { $element ->
     [text] `{ $name }`에 빈 문자열이 있어 이 부분을 읽을 수 없습니다
    *[record] `{ $name }`의 레코드가 비어 있어 이 부분을 읽을 수 없습니다
}
input-left-over = 마지막 필드 뒤에 입력이 더 있습니다
input-left-over-separator = `{ $name }` 리스트는 구분자({ $separator })가 없는 곳에서 끝납니다
input-left-over-full = `{ $name }`의 원소는 이 앞에서 모두 읽었습니다
input-left-over-grid = 격자는 빈 줄에서 끝납니다. 이 부분도 격자라면 빈 줄을 지우세요
input-left-over-word = `{ $name }` 필드가 단어 중간에서 끝납니다. 단어 전체를 읽으려면 리스트(`{ $name }[]`)로 선언하세요
input-left-over-answer = 예제 출력이나 다른 케이스를 함께 붙여 넣었다면 지우세요

## Rows

input-row-length = `{ $name }`의 { $index }행에 { $values }가 있는데, { $width }개여야 합니다
input-record-length = `{ $name }`의 { $index }번째 레코드에 { $values }가 있는데, { $width }개여야 합니다
input-row-goes-on = `{ $name }`의 { $index }행이 { $columns }보다 깁니다
input-spaces-note = 여기서는 공백도 한 칸입니다
input-ragged-note = 전체 개수는 맞으므로, 줄 바꿈과 상관없이 순서대로 읽었습니다
input-uneven-help = 격자의 모든 행은 길이가 같아야 합니다
input-uneven-lines-help = 격자의 모든 행은 길이가 같아야 하고, 격자는 빈 줄에서 끝납니다
input-brackets-help = 대괄호로 쓴 격자는 `[[1,0],[0,1]]`처럼 행의 리스트여야 합니다
input-taken-help = 이 줄의 앞부분을 `{ $name }`의 값으로 읽었습니다. 위에서 값을 빠뜨리지 않았나요?
input-crowded-help = `{ $name }` 바로 뒤에서 `{ $rows }`의 값이 시작됩니다. 이 줄에 값이 너무 많지 않나요?
input-swapped-help = 세로와 가로 크기가 서로 바뀌지 않았나요?

## Advice on text that is no value

advice-digits = 공백 없이 붙은 숫자를 읽으려면 규칙 파일의 `in` 앞에 `digits`를 쓰세요
advice-names = 입력에는 제목이나 이름 없이 값만 있어야 합니다
advice-title = 이 줄이 제목이라면 지우세요. 입력에는 값만 있어야 합니다
advice-tab = 탭은 너비가 정해져 있지 않으니 공백으로 바꾸세요
advice-line-break = 보이지 않는 문자(U+{ $code })가 있습니다. 줄 바꿈으로 바꾸세요
advice-space = 보이지 않는 문자(U+{ $code })가 있습니다. 보통 공백으로 바꾸세요
advice-retype = 보이지 않는 문자(U+{ $code })가 있습니다. 이 부분을 다시 입력하세요
advice-thousands = 정수 안에는 `,`를 쓸 수 없고, 값은 공백으로만 구분합니다
advice-rows = 한 줄에 한 행씩 쓰고, 값은 공백으로만 구분하세요
advice-marks = 값은 공백으로만 구분합니다. { $marks } 대신 공백을 쓰세요
advice-and = { $first }, { $second }
advice-write = 이렇게 쓰세요: { $number }
advice-point = 소수점 없이 쓰세요: { $number }
advice-minus = `-`와 숫자를 붙여 쓰세요
advice-whole = 입력에는 숫자로만 쓴 정수만 올 수 있습니다

## Many cases

cases-too-few = { $cases }가 있어야 하는데, { $done }개만 읽고 입력이 끝났습니다
cases-unnumbered = { $case }번 케이스는 그 번호로 시작해야 하는데, 실제로는 { $found }입니다
cases-no-count = 테스트 케이스의 수({ $range })가 와야 하는데, 실제로는 { $found }입니다
cases-no-count-help = 케이스가 하나라면 맨 위에 `1` 한 줄을 넣으세요
cases-beyond = 테스트 케이스가 { $count }개인데, 문제의 제한은 { $limit }개까지입니다
cases-which = { $count }개 중 { $case }번째 테스트 케이스입니다
cases-first-line-help = 첫 줄은 테스트 케이스의 수입니다. 케이스가 하나라면 맨 위에 `1` 한 줄을 넣으세요
cases-more-help = 이 부분도 케이스라면 첫 줄의 개수를 늘리세요

## A function's arguments

json-unexpected = 여기에 있어야 할 것은 { $wanted }인데, 실제로는 { $found }입니다
json-too-deep = 리스트는 { $depth }겹까지만 중첩할 수 있습니다
json-open-list = 이 대괄호가 닫히지 않았습니다
json-open-list-help = 예제의 끝부분이 잘렸습니다. 전체를 다시 복사하세요
json-open-string = 이 문자열의 따옴표가 닫히지 않았습니다
json-argument-count = `{ $name }` 함수는 { $arguments }를 받는데, 입력에는 { $values }가 있습니다
json-argument-count-help = 예제 하나의 인자를 순서대로 넣으세요. 그 뒤에 결과를 붙여도 됩니다
json-record-parts = `{ $name }`의 레코드에는 { $parts }가 필요한데, { $count }개가 있습니다
json-wrong-result = 규칙대로 구한 결과는 { $result }인데, 예제의 결과와 다릅니다
