#include "core/model/expression.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// How tightly operators bind, loosest first.
enum Precedence : std::uint8_t {
    OrLevel,
    AndLevel,
    NotLevel,
    CompareLevel,
    SumLevel,
    ProductLevel,
    NegateLevel
};

struct BinaryOperator {
    std::string_view spelling;
    Op op;
    Precedence level;
};

constexpr auto binaryOperators = std::to_array<BinaryOperator>({
    {"or", Op::Or, OrLevel},
    {"||", Op::Or, OrLevel},
    {"and", Op::And, AndLevel},
    {"&&", Op::And, AndLevel},
    {"==", Op::Equal, CompareLevel},
    {"!=", Op::NotEqual, CompareLevel},
    {"~=", Op::NotEqual, CompareLevel},
    {"<", Op::Less, CompareLevel},
    {"<=", Op::LessOrEqual, CompareLevel},
    {">", Op::Greater, CompareLevel},
    {">=", Op::GreaterOrEqual, CompareLevel},
    {"+", Op::Add, SumLevel},
    {"-", Op::Subtract, SumLevel},
    {"*", Op::Multiply, ProductLevel},
    {"/", Op::Divide, ProductLevel},
    {"//", Op::Divide, ProductLevel},
    {"%", Op::Remainder, ProductLevel},
});

const BinaryOperator* binaryOperator(std::string_view token) {
    const auto* found = std::ranges::find(binaryOperators, token, &BinaryOperator::spelling);
    return found == binaryOperators.end() ? nullptr : found;
}

bool isQuote(char c) {
    return c == '\'' || c == '"';
}

bool isName(std::string_view token) {
    return isIdentifier(token) && token != "and" && token != "or" && token != "not" && token != "true" &&
           token != "false";
}

std::size_t tokenLength(std::string_view rest) {
    const auto runOf = [&](auto belongs) {
        return static_cast<std::size_t>(std::find_if_not(rest.begin() + 1, rest.end(), belongs) -
                                        rest.begin());
    };
    if (isQuote(rest[0])) return std::min(rest.find(rest[0], 1), rest.size() - 1) + 1;
    if (isDigit(rest[0])) return runOf([](char c) { return isIdentifierPart(c) || c == '.'; });
    if (isIdentifierStart(rest[0])) return runOf(isIdentifierPart);
    const std::string_view pair = rest.substr(0, 2);
    if (pair == "+=" || pair == "-=" || binaryOperator(pair)) return pair.size();
    return runOf([](char byte) { return (byte & 0xC0) == 0x80; });
}

/// Takes the first token off `rest`. At the end the token is empty.
std::string_view takeToken(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    const std::string_view token = rest.substr(0, rest.empty() ? 0 : tokenLength(rest));
    rest.remove_prefix(token.size());
    return token;
}

/// `at` is no keyword: without a parenthesis after it, it is a variable's name.
bool beginsAt(std::string_view token, std::string_view rest) {
    return token == "at" && takeToken(rest) == "(";
}

/// The sources of the terms that would be Op::Name, or Op::At.
std::vector<std::string_view> wordsOfKind(std::string_view source, Op wanted) {
    std::vector<std::string_view> words;
    while (!source.empty()) {
        if (const std::string_view token = takeToken(source); beginsAt(token, source)) {
            takeToken(source);
            const std::string_view id = takeToken(source);
            if (wanted == Op::At && isIdentifier(id)) words.push_back(id);
        } else if (wanted == Op::Name && isName(token)) {
            words.push_back(token);
        }
    }
    return words;
}

class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view source) : rest_(source) {
        // The limit also bounds the depth of recursion, here and wherever expressions are evaluated.
        if (characterCount(source) > limits::expressionLength) {
            token_ = source;
            fail(concat("An expression may have at most ", limits::expressionLength, " characters."));
        }
        advance();
    }

    Expression parseWholeExpression() {
        if (token_.empty()) fail("The expression is empty.");
        parse(OrLevel);
        expectTheEnd();
        return std::move(terms_);
    }

    Assignment parseWholeAssignment() {
        if (!isName(token_)) fail("An assignment starts with a variable's name, as in `lives = 3`.");
        const std::string_view target = advance();
        if (token_ != "=" && token_ != "+=" && token_ != "-=") {
            fail(concat("`=`, `+=` or `-=` must follow ", cited(target), "."));
        }
        const std::string_view sign = advance();
        if (sign == "=") {
            parse(OrLevel);
        } else {
            const std::uint32_t old = add({Op::Name, target});
            const std::uint32_t change = parse(OrLevel);
            add({sign == "+=" ? Op::Add : Op::Subtract, sign, 0, old, change});
        }
        expectTheEnd();
        return {target, sign, std::move(terms_)};
    }

private:
    /// Parses operators of that level and tighter ones.
    std::uint32_t parse(int loosest) {
        std::uint32_t left = parseOperand(loosest);
        bool compared = false;
        for (const BinaryOperator* next; (next = binaryOperator(token_)) && next->level >= loosest;) {
            if (compared && next->level == CompareLevel)
                fail("Comparisons do not chain: join them with `and`.");
            compared = next->level == CompareLevel;
            const std::string_view spelling = advance();
            const std::uint32_t right = parse(next->level + 1);
            left = add({next->op, spelling, 0, left, right});
        }
        return left;
    }

    std::uint32_t parseOperand(int loosest) {
        if (token_ == "not" || token_ == "!") {
            if (loosest > NotLevel) fail(concat(cited(token_), " needs parentheses here."));
            return parsePrefix(Op::Not, NotLevel);
        }
        if (token_ == "-") return parsePrefix(Op::Negate, NegateLevel);
        if (token_ != "(") return parseAtom();
        advance();
        const std::uint32_t inner = parse(OrLevel);
        if (token_.empty()) fail("A `)` is missing at the end.");
        if (token_ != ")") expectTheEnd();
        advance();
        return inner;
    }

    std::uint32_t parsePrefix(Op op, Precedence level) {
        const std::string_view spelling = advance();
        return add({op, spelling, 0, parse(level)});
    }

    std::uint32_t parseAtom() {
        if (token_.empty()) fail("A value is missing at the end.");
        if (beginsAt(token_, rest_)) return parseAt();
        if (isName(token_)) return add({Op::Name, advance()});
        if (token_ == "true") return add({Op::Boolean, advance(), 1});
        if (token_ == "false") return add({Op::Boolean, advance(), 0});
        if (isDigit(token_[0])) return parseNumber();
        if (!isQuote(token_[0])) fail(concat("A value should stand where ", cited(token_), " does."));
        if (token_.size() < 2 || token_.back() != token_[0]) fail("A text lacks its closing quote.");
        const std::string_view quoted = advance();
        return add({Op::Text, quoted.substr(1, quoted.size() - 2)});
    }

    std::uint32_t parseAt() {
        advance();
        advance();
        if (!isIdentifier(token_))
            fail("`at` takes the id of a loop or a group, without quotes: `at(cave)`.");
        const std::string_view id = advance();
        if (token_ != ")") fail(concat("A `)` must follow ", cited(id), "."));
        advance();
        return add({Op::At, id});
    }

    std::uint32_t parseNumber() {
        if (!std::ranges::all_of(token_, isDigit)) fail(concat(cited(token_), " is not a whole number."));
        // from_chars leaves the number alone if the digits are too many, and so it saturates.
        std::int64_t number = std::numeric_limits<std::int64_t>::max();
        std::from_chars(token_.data(), token_.data() + token_.size(), number);
        return add({Op::Number, advance(), number});
    }

    void expectTheEnd() const {
        if (token_ == "=") fail("Use `==` to compare: `=` only assigns.");
        if (token_ == ")") fail("A `)` has no `(`.");
        if (!token_.empty()) fail(concat("An operator should stand where ", cited(token_), " does."));
    }

    std::string_view advance() {
        const std::string_view passed = token_;
        token_ = takeToken(rest_);
        return passed;
    }

    std::uint32_t add(const ExpressionTerm& term) {
        terms_.push_back(term);
        return static_cast<std::uint32_t>(terms_.size() - 1);
    }

    [[noreturn]] void fail(const std::string& message) const {
        throw ExpressionError(Code::BadExpression, token_, message);
    }

    std::string_view rest_;
    std::string_view token_;
    Expression terms_;
};

}  // namespace

Expression parseExpression(std::string_view source) {
    return ExpressionParser(source).parseWholeExpression();
}

Assignment parseAssignment(std::string_view source) {
    return ExpressionParser(source).parseWholeAssignment();
}

std::vector<std::string_view> namesIn(std::string_view source) {
    return wordsOfKind(source, Op::Name);
}

std::vector<std::string_view> idsIn(std::string_view source) {
    return wordsOfKind(source, Op::At);
}

}  // namespace loopgraph
