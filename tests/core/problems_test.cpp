#include "core/model/problems.hpp"

#include "core/model/describe.hpp"
#include "tests/core/trial.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

constexpr std::string_view someVariables = R"("variables": [{"name": "n", "initial": 7},
    {"name": "yes", "initial": true}, {"name": "word", "initial": "hi"}])";

std::string problemsOf(const Game& game) {
    std::vector<std::string> lines;
    for (const GameFinding& problem : findProblems(game, NoFiles())) lines.push_back(describe(game, problem));
    return join(lines, "\n");
}

/// A game that starts with the loop `a`, which has those fields. There is a group `g`, and a loop `b`.
std::string withLoop(std::string_view fields) {
    return concat(someVariables, R"(, "start": "a", "groups": [{"id": "g"}], "loops": [{"id": "a", )", fields,
                  R"(}, {"id": "b", "variables": [{"name": "own", "initial": 0}]}])");
}

std::string withTransition(std::string_view fields) {
    return withLoop(concat(R"("transitions": [{)", fields, "}]"));
}

std::string withGuard(std::string_view guard) {
    return withTransition(concat(R"("do": "exit", "if": )", jsonString(guard)));
}

std::string withVariable(std::string_view fields) {
    return withLoop(concat(R"("variables": [{)", fields, "}]"));
}

struct ProblemCase {
    std::string fields;
    std::string_view words;
};

/// Each game must have exactly one problem, with that code and those words.
void verifyEach(Code code, const std::vector<ProblemCase>& cases) {
    for (const ProblemCase& each : cases) {
        const std::string problems = problemsOf(gameOf(each.fields));
        VERIFY_CONTAINS(problems, each.words);
        VERIFY_CONTAINS(problems, concat("[", wordFor(code), "]"));
        QVERIFY2(problems.find('\n') == std::string::npos, problems.c_str());
    }
}

}  // namespace

class ProblemsTest : public QObject {
    Q_OBJECT

private slots:
    void ids();
    void references();
    void transitions();
    void variables();
    void badExpressions();
    void types();
    void unknownFieldsOnlyWarn();
    void aHugeBrokenGameIsNotQuadratic();
    void expressionsGiveTheirValues();
    void runTimeErrorsComeLeftToRight();
};

void ProblemsTest::ids() {
    const auto loops = [](std::string_view id) {
        return concat(R"("start": "a", "groups": [{"id": "g"}], "loops": [{"id": "a"}, {"id": ")", id,
                      "\"}]");
    };
    QCOMPARE(problemsOf(gameOf(loops(std::string(64, '_')))), "");
    verifyEach(Code::BadId, {{loops("1_1"), "no digit first"},
                             {loops("é"), "`é`"},
                             {loops(""), "empty"},
                             {loops(std::string(65, '_')), "too long"},
                             {loops("b") + R"(, "id": "../up")", "the game"}});
    verifyEach(Code::DuplicateId, {{loops("a"), "taken by loop a"}, {loops("G"), "taken by group g"}});
}

void ProblemsTest::references() {
    verifyEach(Code::UnknownLoop,
               {{R"("loops": [{"id": "a"}])", "no `start`"},
                {R"("start": "titel", "loops": [{"id": "title"}])", "Did you mean `title`?"},
                {withTransition(R"("do": "push", "to": "g")"), "the group `g`"},
                {withTransition(R"("do": "unwind", "to": "B")"), "loop a, transition 1"}});
    verifyEach(Code::UnknownGroup, {{withLoop(R"("group": "b")"), "no group `b`"}});
    verifyEach(Code::GroupCycle, {{R"("start": "a", "loops": [{"id": "a", "group": "in"}],
        "groups": [{"id": "in", "group": "g"}, {"id": "g", "group": "g"}])",
                                   "group g"}});
    verifyEach(Code::UnknownAction,
               {{withTransition(R"("on": {"action": "jump"}, "do": "exit")"), "`jump`"}});
    verifyEach(Code::UnknownKey,
               {{withTransition(R"("on": {"key": "Entr"}, "do": "exit")"), "Did you mean `Enter`?"},
                {withGuard("yes") + R"(, "actions": {"go": ["esc", "F99"]})", "action `go`"}});
    verifyEach(Code::MissingFile, {{withLoop(R"("script": "a.lua")"), "`a.lua` is not there"}});
}

void ProblemsTest::transitions() {
    verifyEach(Code::BadTransition,
               {{withTransition(R"("do": "replace")"), "needs `to`"},
                {withTransition(R"("do": "quit", "to": "b")"), "`to` goes with"},
                {withTransition(R"("do": "unwind", "to": "b", "with": ["own = 1"])"), "`with` goes"},
                {withTransition(R"("do": "push", "to": "b", "result": "r")"), "`result` goes"},
                {withTransition(R"("do": "exit", "then": "r")"), "`then` goes"},
                {withTransition(R"("do": "stay", "if": "yes")"), "cannot stay"}});
}

void ProblemsTest::variables() {
    verifyEach(Code::BadVariable,
               {{withVariable(R"("name": "not", "initial": 1)"), "expressions use that word"},
                {withVariable(R"("name": "a b", "initial": 1)"), "`a b`"},
                {withVariable(R"("name": "v", "initial": 1}, {"name": "v", "initial": 1)"), "twice"},
                {withVariable(R"("name": "v", "initial": 1, "min": 2)"), "below its `min`"},
                {withVariable(R"("name": "v", "initial": 1, "max": 0)"), "above its `max`"},
                {withVariable(R"("name": "v", "initial": "", "min": 0)"), "not a number"},
                {withVariable(R"("name": "v", "initial": 1, "saved": true)"), "only the game's"}});
    verifyEach(
        Code::UnknownVariable,
        {{withGuard("wrod == 'hi'"), "Did you mean `word`?"},
         {withTransition(R"("do": "exit", "set": ["m = 1"])"), "`m`"},
         {withTransition(R"("do": "push", "to": "b", "with": ["n = 1"])"), "`b` does not declare"},
         {withTransition(R"("do": "restart", "with": ["own = 1"])"), "`a` does not declare"},
         {R"("start": "a", "groups": [{"id": "g", "transitions": [{"do": "restart", "with": ["v = 1"]}]}],
                    "loops": [{"id": "a", "group": "g", "variables": [{"name": "v", "initial": 0}]},
                              {"id": "b", "group": "g"}])",
          "`b` does not declare"}});
}

void ProblemsTest::badExpressions() {
    verifyEach(Code::BadExpression,
               {{withGuard(" "), "empty"},
                {withGuard("n = 1"), "Use `==`"},
                {withGuard("1 < n < 9"), "do not chain"},
                {withGuard("n == 1 == yes"), "do not chain"},
                {withGuard("n > 1.5"), "`1.5` is not a whole number"},
                {withGuard("(yes"), "`)` is missing"},
                {withGuard("yes)"), "has no `(`"},
                {withGuard("yes and"), "value is missing"},
                {withGuard("yes yes"), "An operator"},
                {withGuard("n ≥ 1"), "`≥`"},
                {withGuard("word == 'hi"), "closing quote"},
                {withGuard("yes == not yes"), "needs parentheses"},
                {withGuard(std::string(1000, '(')), "value is missing"},
                {withTransition(R"("do": "exit", "set": ["n *= 2"])"), "must follow `n`"},
                {withTransition(R"("do": "exit", "set": ["true = 1"])"), "starts with"},
                {withTransition(R"("do": "push", "to": "b", "with": ["own += 1"])"), "only `=`"}});
}

void ProblemsTest::types() {
    verifyEach(Code::TypeMismatch, {{withGuard("n"), "must be true or false"},
                                    {withGuard("word < 'z'"), "`<` takes a number"},
                                    {withGuard("n == '7'"), "cannot compare"},
                                    {withGuard("not n"), "`not` takes"},
                                    {withGuard("yes or 1"), "`or` takes"},
                                    {withTransition(R"("do": "exit", "set": ["word += 'x'"])"), "`+=` takes"},
                                    {withTransition(R"("do": "exit", "set": ["yes = 1"])"), "`yes` holds"},
                                    {withVariable(R"("name": "n", "initial": false)"), "first declared"}});
}

void ProblemsTest::unknownFieldsOnlyWarn() {
    verifyEach(Code::UnknownField,
               {{withLoop(R"("overlya": true)"), "warning: loop a"},
                {withLoop(R"("overlya": true)"), "Did you mean `overlay`?"},
                {withLoop(R"("timing": {"rat": 1})"), "in `timing`"},
                {withLoop(R"("allow": ["dead-end", "bad-id"])"), "`bad-id`"},
                {withVariable(R"("name": "v", "initial": 1, "mx": 2)"), "Did you mean `max`?"},
                {withTransition(R"("do": "exit", "iff": "yes")"), "Did you mean `if`?"}});
    QCOMPARE(problemsOf(gameOf(withLoop(R"("x-mine": 1, "$schema": "s")"))), "");
}

void ProblemsTest::aHugeBrokenGameIsNotQuadratic() {
    constexpr std::size_t count = 50'000;
    Game game{.start = "loop_0"};
    for (std::size_t i = 0; i < count; ++i) {
        Loop loop{
            {.id = concat("loop_", i), .transitions = {{.guard = concat("w", i), .to = concat("lop_", i)}}}};
        loop.variables = {{concat("v", i), true}};
        game.loops.append(std::move(loop));
    }
    QCOMPARE(findProblems(game, NoFiles()).size(), 2 * count);
}

void ProblemsTest::expressionsGiveTheirValues() {
    const Trial trial(withGuard("false"));
    const std::string lowest = "(-9223372036854775807 - 1)";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"1 + 2 * 3 - 4", "3"},
        {"10 - 3 - 2", "5"},
        {"(1 + 2) * -n", "-21"},
        {"- -n", "7"},
        {"-7 / 2", "-4"},
        {"7 // -2", "-4"},
        {"-7 % 3", "2"},
        {"7 % -3", "-2"},
        {"6 % -3", "0"},
        {"9223372036854775807 + 1", "9223372036854775807"},
        {"99999999999999999999", "9223372036854775807"},
        {"4000000000 * -4000000000", "-9223372036854775808"},
        {lowest + " - 1", "-9223372036854775808"},
        {lowest + " / -1", "9223372036854775807"},
        {lowest + " % -1", "0"},
        {"-" + lowest, "9223372036854775807"},
        {"not n == 8", "true"},
        {"not false and false", "false"},
        {"true or true and false", "true"},
        {"!yes || n ~= 7 && true", "false"},
        {"n <= 7 and n >= 7 and not (n < 7 or n > 7)", "true"},
        {"word == \"hi\" and word != 'Hi'", "true"},
        {"'new' == 'new' and 'new' != 'other'", "true"},
        {"'a \\ \"b\"'", "a \\ \"b\""},
        {"yes or 1 / 0 == 1", "true"},
        {"false and own == 1", "false"},
        {std::string(499, '(') + "1" + std::string(499, ')'), "1"},
    };
    for (const auto& [source, value] : cases) {
        QCOMPARE(source + " is " + toText(trial.run.variables().evaluate(source)), source + " is " + value);
    }
}

void ProblemsTest::runTimeErrorsComeLeftToRight() {
    const auto haltOf = [](std::string_view assignment) {
        return Trial(withTransition(concat(R"("do": "quit", "set": ["n -= 1 - 3", ")", assignment, "\"]")))
            .traceOf("step");
    };
    QCOMPARE(haltOf("n = own + 1 / 0"), "1 set n 9, 1 error missing-variable");
    QCOMPARE(haltOf("n = 1 % 0 + own"), "1 set n 9, 1 error division-by-zero");
    QCOMPARE(haltOf("own = 1 / 0"), "1 set n 9, 1 error division-by-zero");
    QCOMPARE(haltOf("own += 1 / 0"), "1 set n 9, 1 error missing-variable");
}

QTEST_APPLESS_MAIN(ProblemsTest)
#include "problems_test.moc"
