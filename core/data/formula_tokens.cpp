#include "core/data/formula_tokens.h"

#include "core/base/text.h"
#include "core/data/spelling.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace cutpoint {
namespace {

using Kind = FormulaToken::Kind;
using Arguments = FormulaFunction::Arguments;

const QString wordPattern = R"([\p{L}_][\p{L}\p{M}\p{Nd}_.]*)";

double sumOf(Arguments x) {
    return std::accumulate(x.begin(), x.end(), 0.0);
}

/// Halves go away from zero, as in a spreadsheet.
double roundedTo(Arguments x) {
    const double scale = std::pow(10, x.size() > 1 ? x[1] : 0);
    return std::copysign(std::floor(std::abs(x[0]) * scale + 0.5), x[0]) / scale;
}

/// The remainder with the sign of the divisor, as in a spreadsheet and in NumPy.
double modulo(Arguments x) {
    const double remainder = std::fmod(x[0], x[1]);
    return remainder != 0 && (remainder < 0) != (x[1] < 0) ? remainder + x[1] : remainder;
}

/// NaN if any is.
template <class Order>
double extremeOf(Arguments x) {
    return std::ranges::any_of(x, [](double each) { return std::isnan(each); }) ? NAN : std::ranges::min(x, Order());
}

struct Symbol {
    const char* written;
    Kind kind;
    const char* symbol;
};

/// The longer ones first.
constexpr Symbol symbols[] = {
    {"**", Kind::Operator, "^"},    {"<=", Kind::Comparison, "<="}, {">=", Kind::Comparison, ">="},
    {"==", Kind::Comparison, "=="}, {"!=", Kind::Comparison, "!="}, {"<>", Kind::Comparison, "!="},
    {"&&", Kind::Logic, "&&"},      {"||", Kind::Logic, "||"},      {"&", Kind::Logic, "&&"},
    {"|", Kind::Logic, "||"},       {"?", Kind::Logic, "?"},        {":", Kind::Logic, ":"},
    {"=", Kind::Comparison, "=="},  {"<", Kind::Comparison, "<"},   {">", Kind::Comparison, ">"},
    {"≤", Kind::Comparison, "<="},  {"≥", Kind::Comparison, ">="},  {"≠", Kind::Comparison, "!="},
    {"+", Kind::Sign, "+"},         {"-", Kind::Sign, "-"},         {"−", Kind::Sign, "-"},
    {"*", Kind::Operator, "*"},     {"×", Kind::Operator, "*"},     {"/", Kind::Operator, "/"},
    {"÷", Kind::Operator, "/"},     {"^", Kind::Operator, "^"},     {"(", Kind::Open, "("},
    {")", Kind::Close, ")"},        {",", Kind::Comma, ","}};

QStringList functionNames() {
    QStringList names;
    for (const FormulaFunction& function : formulaFunctions())
        names << function.name;
    return names;
}

const FormulaFunction* functionNamed(const QString& name) {
    const qsizetype place = functionNames().indexOf(name);
    return place < 0 ? nullptr : &formulaFunctions()[place];
}

class Scanner {
public:
    Scanner(const QString& formula, const Table& table) : formula_(formula), table_(table) {}

    std::optional<FormulaToken> next() {
        static const QRegularExpression number(R"((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)");
        static const QRegularExpression quotedName(
            R"re(`((?:[^`]|``)*)`|"([^"]*)"|“([^”]*)”|'([^']*)'|\[([^\]]*)\])re");
        static const QRegularExpression words(wordPattern + R"((\ +[\p{L}\p{M}\p{Nd}_.]+)*)");
        while (at_ < formula_.size() && formula_[at_].isSpace())
            ++at_;
        if (at_ == formula_.size())
            return {};
        if (const QString digits = matchHere(number).captured(); !digits.isEmpty()) {
            if (!finiteNumber(digits))
                throw InputError(Text::tr("The number %1 is out of range.").arg(quoted(digits)));
            return take(Kind::Number, digits, formatExact(digits.toDouble()));
        }
        if (const auto name = matchHere(quotedName); name.hasMatch())
            return takeColumn(name.captured(), name.captured(name.lastCapturedIndex()).replace("``", "`"));
        if (const auto run = matchHere(words); run.hasMatch())
            return takeWords(run.captured());
        for (const auto& [written, kind, symbol] : symbols)
            if (QStringView(formula_).mid(at_).startsWith(QString(written)))
                return take(kind, written, symbol);
        const QString sign = formula_.mid(at_, formula_[at_].isHighSurrogate() ? 2 : 1);
        throw InputError((QString("`\"“'[").contains(sign) ? Text::tr("The name that starts with %1 is not closed.")
                                                           : Text::tr("%1 has no meaning in a formula."))
                             .arg(quoted(sign)));
    }

private:
    QRegularExpressionMatch matchHere(const QRegularExpression& pattern) const {
        return pattern.match(formula_, at_, QRegularExpression::NormalMatch,
                             QRegularExpression::AnchorAtOffsetMatchOption);
    }

    FormulaToken take(Kind kind, const QString& written, const QString& symbol, const Column* column = nullptr) {
        return {kind, std::exchange(at_, at_ + written.size()), written, symbol, column};
    }

    FormulaToken takeColumn(const QString& written, const QString& name) {
        if (const Column* column = table_.find(name))
            return take(Kind::Column, written, {}, column);
        throw InputError(Text::tr("There is no column %1.").arg(quoted(name)) + suggestion(name, table_.names()));
    }

    /// The longest run of the words that names a column, or else the first word.
    FormulaToken takeWords(const QString& words) {
        const QString first = words.section(' ', 0, 0);
        const QString lower = first.toLower();
        for (QString run = words; run != first; run = run.left(run.lastIndexOf(' ')).trimmed())
            if (table_.find(run))
                return takeColumn(run, run);
        if (lower == "and" || lower == "or")
            return take(Kind::Logic, first, lower == "and" ? "&&" : "||");
        const bool isCalled = QStringView(formula_).mid(at_ + first.size()).trimmed().startsWith('(');
        if (isCalled && functionNamed(lower))
            return take(Kind::Function, first, lower);
        if (table_.find(first))
            return takeColumn(first, first);
        if (lower == "pi")
            return take(Kind::Number, first, formatExact(std::numbers::pi));
        if (isCalled)
            throw InputError(Text::tr("There is no function %1.").arg(quoted(first)) +
                             suggestion(first, functionNames()));
        if (functionNamed(lower))
            throw InputError(Text::tr("%1 needs brackets, as in %2(x).").arg(quoted(first), lower));
        return takeColumn(first, first);
    }

    const QString& formula_;
    const Table& table_;
    qsizetype at_ = 0;
};

/// Finds slips of grammar, since muParser's own messages would speak of its symbols rather than the user's words.
class GrammarCheck {
public:
    void add(const FormulaToken& token) {
        const Kind kind = token.kind;
        const bool startsValue = kind <= Kind::Open;
        if (startsValue && !wantsValue_)
            throw InputError(Text::tr("A sign such as + or * is missing between %1 and %2.")
                                 .arg(quoted(last_.written), quoted(token.written)));
        const bool repeatsPrefix = kind == Kind::Sign && lastWasPrefix_;
        if ((!startsValue && kind != Kind::Sign && wantsValue_) || repeatsPrefix)
            throw InputError(Text::tr("A number or column is missing before %1.").arg(quoted(token.written)));
        if (kind == Kind::Open)
            brackets_.push_back({last_.kind == Kind::Function ? functionNamed(last_.symbol) : nullptr});
        if (kind == Kind::Close)
            close();
        if (kind == Kind::Comma)
            ++brackets_.back().values;
        if (kind == Kind::Comma && !brackets_.back().function)
            throw InputError(Text::tr("The “,” after %1 is out of place. Write decimals with a point, as in 1.5.")
                                 .arg(quoted(last_.written)));
        if (kind == Kind::Comparison && brackets_.back().compares)
            throw InputError(
                Text::tr("%1 follows another comparison. Join them with “and”, as in age > 18 and age < 65.")
                    .arg(quoted(token.written)));
        if (kind == Kind::Comparison || kind == Kind::Logic || kind == Kind::Comma)
            brackets_.back().compares = kind == Kind::Comparison;
        lastWasPrefix_ = kind == Kind::Sign && wantsValue_;
        wantsValue_ = kind != Kind::Number && kind != Kind::Column && kind != Kind::Close;
        last_ = token;
    }

    void finish() const {
        if (last_.written.isEmpty())
            throw InputError(Text::tr("The formula is empty."));
        if (wantsValue_)
            throw InputError(Text::tr("A number or column is missing after %1.").arg(quoted(last_.written)));
        if (brackets_.size() > 1)
            throw InputError(Text::tr("A “(” is not closed."));
    }

private:
    struct Bracket {
        const FormulaFunction* function = nullptr;
        int values = 1;
        bool compares = false;
    };

    void close() {
        if (brackets_.size() == 1)
            throw InputError(Text::tr("A “)” closes no bracket."));
        const auto [function, values, compares] = brackets_.back();
        brackets_.pop_back();
        if (function && (values < function->minArguments || values > function->maxArguments))
            throw InputError(
                Text::tr("The number of values in the brackets of %1 must be %2, not %3.")
                    .arg(quoted(function->name),
                         QString::number(std::clamp(values, function->minArguments, function->maxArguments)),
                         QString::number(values)));
    }

    std::vector<Bracket> brackets_{Bracket{nullptr, 1, false}};
    FormulaToken last_;
    bool wantsValue_ = true;
    bool lastWasPrefix_ = false;
};

} // namespace

std::span<const FormulaFunction> formulaFunctions() {
    constexpr int many = 1000;
    // clang-format off
    static const FormulaFunction functions[] = {
        {"abs", 1, 1, [](Arguments x) { return std::abs(x[0]); }, "np.abs(%1)"},
        {"sqrt", 1, 1, [](Arguments x) { return std::sqrt(x[0]); }, "np.sqrt(%1)"},
        {"exp", 1, 1, [](Arguments x) { return std::exp(x[0]); }, "np.exp(%1)"},
        {"ln", 1, 1, [](Arguments x) { return std::log(x[0]); }, "np.log(%1)"},
        {"log", 1, 1, [](Arguments x) { return std::log(x[0]); }, "np.log(%1)"},
        {"log2", 1, 1, [](Arguments x) { return std::log2(x[0]); }, "np.log2(%1)"},
        {"log10", 1, 1, [](Arguments x) { return std::log10(x[0]); }, "np.log10(%1)"},
        {"pow", 2, 2, [](Arguments x) { return std::pow(x[0], x[1]); }, "np.power(%1)"},
        {"round", 1, 2, roundedTo, "rounded(%1)"},
        {"floor", 1, 1, [](Arguments x) { return std::floor(x[0]); }, "np.floor(%1)"},
        {"ceil", 1, 1, [](Arguments x) { return std::ceil(x[0]); }, "np.ceil(%1)"},
        {"sign", 1, 1, [](Arguments x) { return x[0] > 0 ? 1 : x[0] < 0 ? -1 : x[0]; }, "np.sign(%1)"},
        {"mod", 2, 2, modulo, "np.mod(%1)"},
        {"min", 1, many, extremeOf<std::less<>>, "np.min(np.broadcast_arrays(%1), axis=0)"},
        {"max", 1, many, extremeOf<std::greater<>>, "np.max(np.broadcast_arrays(%1), axis=0)"},
        {"sum", 1, many, sumOf, "sum([%1])"},
        {"mean", 1, many, [](Arguments x) { return sumOf(x) / x.size(); }, "np.mean(np.broadcast_arrays(%1), axis=0)"},
        {"if", 3, 3, [](Arguments x) { return x[0] != 0 ? x[1] : x[2]; }, "np.where(%1)"},
        {"not", 1, 1, [](Arguments x) { return x[0] == 0 ? 1.0 : 0.0; }, "np.where(%1, 0.0, 1.0)"},
        {"sin", 1, 1, [](Arguments x) { return std::sin(x[0]); }, "np.sin(%1)"},
        {"cos", 1, 1, [](Arguments x) { return std::cos(x[0]); }, "np.cos(%1)"},
        {"tan", 1, 1, [](Arguments x) { return std::tan(x[0]); }, "np.tan(%1)"},
        {"asin", 1, 1, [](Arguments x) { return std::asin(x[0]); }, "np.arcsin(%1)"},
        {"acos", 1, 1, [](Arguments x) { return std::acos(x[0]); }, "np.arccos(%1)"},
        {"atan", 1, 1, [](Arguments x) { return std::atan(x[0]); }, "np.arctan(%1)"},
        {"tanh", 1, 1, [](Arguments x) { return std::tanh(x[0]); }, "np.tanh(%1)"}};
    // clang-format on
    return functions;
}

std::vector<FormulaToken> formulaTokens(const QString& formula, const Table& table) {
    std::vector<FormulaToken> tokens;
    Scanner scanner(formula, table);
    GrammarCheck grammar;
    while (const std::optional<FormulaToken> token = scanner.next())
        grammar.add(tokens.emplace_back(*token));
    grammar.finish();
    return tokens;
}

QString nameInFormula(const QString& name) {
    static const QRegularExpression word(QRegularExpression::anchoredPattern(wordPattern));
    const bool plain = word.match(name).hasMatch() && name.toLower() != "and" && name.toLower() != "or";
    return plain ? name : '`' + QString(name).replace("`", "``") + '`';
}

} // namespace cutpoint
