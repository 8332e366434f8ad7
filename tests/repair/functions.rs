//! Functions, and inputs of many cases.

use crate::is_undone;

const ABOVE: &str = "\
input {
    n in 1..8, limit in 0..9
    xs[n] in 0..9
}
call solution(xs, limit)
return sum(x in xs where x > limit)
";
const AT_LEAST: &[(&str, &str)] = &[("x > limit", "x >= limit")];

#[test]
fn a_python_function_that_tests_the_column_gains_the_test_of_the_row() {
    let rules = "\
input { r in 1..3, c in 1..3, y in 1..3, x in 1..3 }
call solution(r, c, y, x)
return if r == y and c == x then r + c else 0
";
    let source = "\
def solution(r, c, goal_r, goal_c):
    if c == goal_c and r == goal_r:
        return r + c
    return 0
";
    is_undone(rules, "a.py", source, &[(" and r == goal_r", "")]);
}

#[test]
fn a_python_method_that_changes_its_argument_is_mended() {
    let rules = "\
input {
    n in 1..8, limit in 0..9
    xs[n] in 0..9
}
call clear(xs, limit) changes xs
for i in 1..n {
    if xs[i] > limit { xs[i] = 0 }
}
";
    // `List` is one of the names that LeetCode supplies to a class.
    let source = "\
class Solution:
    def clear(self, xs: List[int], limit: int) -> None:
        for i, x in enumerate(xs):
            if x > limit:
                xs[i] = 0
";
    is_undone(rules, "a.py", source, AT_LEAST);
}

#[test]
fn a_javascript_function_is_mended() {
    let source = "\
function solution(xs, limit) {
  return xs.filter((x) => x > limit).reduce((a, b) => a + b, 0);
}
";
    is_undone(ABOVE, "a.js", source, AT_LEAST);
}

#[test]
fn a_java_method_is_mended() {
    let source = "\
class Solution {
    public int solution(int[] xs, int limit) {
        int sum = 0;
        for (int x : xs) if (x > limit) sum += x;
        return sum;
    }
}
";
    is_undone(ABOVE, "Solution.java", source, AT_LEAST);
}

#[test]
fn a_cpp_function_is_mended() {
    let source = "\
#include <vector>
int solution(std::vector<int> xs, int limit) {
    int sum = 0;
    for (int x : xs) if (x > limit) sum += x;
    return sum;
}
";
    is_undone(ABOVE, "a.cpp", source, AT_LEAST);
}

#[test]
fn a_reset_between_cases_is_moved_back_among_tabs() {
    let rules = "cases 1..10 as \"#{case} \"\ninput {\n    n in 1..5\n    xs[n] in 0..9\n}\nprint(sum(xs))\n";
    let source = "\
for case in range(1, int(input()) + 1):
    total = 0
    input()
    for word in input().split():
        total += int(word)
    print(f'#{case}', total)
";
    let moved = [("\ttotal = 0\n", ""), ("for case", "total = 0\nfor case")];
    is_undone(rules, "a.py", &source.replace("    ", "\t"), &moved);
}
