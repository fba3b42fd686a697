#include "core/io/cell_text.h"
#include "core/io/formats.h"
#include "core/io/limits.h"
#include "core/io/split.h"
#include "core/io/table_builder.h"

#include <limits>

// Weka's format: attributes, then rows of values or, in braces, of "index value" pairs.

namespace cutpoint {
namespace {

struct Attribute {
    std::optional<ColumnType> type; ///< none for a string
    std::string omitted;            ///< what a sparse row means by leaving out a value that is not a number
    Buffer<double> dense;
    SparseCells sparse;
    std::size_t rowsSet = 0;
};

class ArffReader {
public:
    ArffReader(std::string_view text, Reading& reading) : text_(text), size_(text.size()), reading_(reading) {}

    Table read() {
        const QStringList names = readAttributes();
        TableBuilder builder(reading_, names, attributes_.size());
        while (nextLine()) {
            isSparse_ = lines_.empty() ? rest_.starts_with('{') : isSparse_;
            lines_.push_back(static_cast<Row>(line_));
            reading_.checkShape(lines_.size(), isSparse_ ? wordColumns_ : attributes_.size());
            if (take('{'))
                readSparseRow(builder);
            else
                readDenseRow(builder);
            while (take(',')) {
            }
            if (take('{'))
                readWeight();
            if (!rest_.empty() && !rest_.starts_with('%'))
                refuse(Text::tr("the row has more than its %1 values. Remove the rest.").arg(attributes_.size()));
        }
        for (std::size_t column = 0; column < attributes_.size(); ++column)
            finishColumn(column, builder);
        Table table = builder.finish(lines_.size(), lines_);
        const Column* output = table.find(output_);
        table.ownLabel = (output ? *output : table.columns().back()).name;
        return weights_.empty() ? table : withWeights(table);
    }

private:
    [[noreturn]] void refuse(const QString& cause) const { reading_.refuseLine(line_, cause); }

    /// Passes over comments and empty lines.
    bool nextLine() {
        while (!text_.empty()) {
            reading_.reportLeft(text_, size_);
            ++line_;
            rest_ = trimmed(takeLine(text_));
            if (!rest_.empty() && !rest_.starts_with('%'))
                return true;
        }
        return false;
    }

    bool take(char sign) {
        if (!rest_.starts_with(sign))
            return false;
        rest_ = trimmed(rest_.substr(1));
        return true;
    }

    /// A quoted value, or the text up to one of `stops`. It lasts until the next call.
    std::string_view takeValue(std::string_view stops) {
        const bool isQuoted = rest_.starts_with('\'') || rest_.starts_with('"');
        const std::size_t end = isQuoted ? unescape() : std::min(rest_.find_first_of(stops), rest_.size());
        const std::string_view value = isQuoted ? unescaped_ : trimmed(rest_.substr(0, end));
        rest_ = trimmed(rest_.substr(end));
        reading_.checkCell(value, line_);
        return value;
    }

    /// Returns the position after the closing quote.
    std::size_t unescape() {
        unescaped_.clear();
        for (std::size_t at = 1; at < rest_.size(); ++at) {
            if (rest_[at] == rest_[0])
                return at + 1;
            const bool escaped = rest_[at] == '\\' && at + 1 < rest_.size();
            const char letter = rest_[escaped ? ++at : at];
            unescaped_ += !escaped        ? letter
                          : letter == 'n' ? '\n'
                          : letter == 'r' ? '\r'
                          : letter == 't' ? '\t'
                                          : letter;
        }
        refuse(Text::tr("a quote is not closed. Close it."));
    }

    QStringList readAttributes() {
        QStringList names;
        while (nextLine()) {
            const std::string_view keyword = takeWord(rest_);
            if (isOneOf(keyword, {"@data"}) && !names.isEmpty())
                return names;
            if (isOneOf(keyword, {"@attribute"})) {
                names << toText(takeValue(" \t{"));
                reading_.checkShape(0, names.size());
                attributes_.push_back(readType());
                wordColumns_ += attributes_.back().type == ColumnType::Number ? 0 : 1;
            } else if (isOneOf(keyword, {"@outputs", "@output"})) {
                output_ = toText(takeValue(",%"));
            } else if (!isOneOf(keyword, {"@relation", "@inputs", "@input"})) {
                refuse(Text::tr("%1 stands where an ARFF file has @attribute or @data.").arg(quoted(toText(keyword))));
            }
        }
        refuse(Text::tr("the ARFF file ends before its @data line."));
    }

    Attribute readType() {
        if (take('{'))
            return {ColumnType::Category, std::string(takeValue(",}"))};
        const std::string_view type = takeValue(" \t[%");
        if (isOneOf(type, {"numeric", "real", "integer"}))
            return {ColumnType::Number};
        if (isOneOf(type, {"date"}))
            return {ColumnType::Date};
        if (!isOneOf(type, {"string"}))
            refuse(Text::tr("attributes of type %1 are not read. Remove this one in Weka.").arg(quoted(toText(type))));
        return {};
    }

    void readDenseRow(TableBuilder& builder) {
        // Values are separated by commas or, in a row that has none, by spaces.
        const bool commas = attributes_.size() == 1 || rest_.find(',') != std::string_view::npos;
        for (std::size_t column = 0; column < attributes_.size(); ++column) {
            if (column > 0 && !take(',') && (rest_.empty() || rest_.starts_with('%')))
                refuse(Text::tr("the row has %1 values, but there are %2 attributes. Write ? for a missing value.")
                           .arg(column)
                           .arg(attributes_.size()));
            set(column, takeValue(commas ? ",%" : " \t%"), builder);
        }
    }

    void readSparseRow(TableBuilder& builder) {
        while (!take('}')) {
            const auto column = parseIndex(takeWord(rest_));
            if (!column || *column >= attributes_.size() || attributes_[*column].rowsSet == lines_.size())
                refuse(Text::tr("a sparse row must be {index value, ...}, with each index below %1 and given once.")
                           .arg(attributes_.size()));
            set(*column, takeValue(",}"), builder);
            take(',');
        }
    }

    void readWeight() {
        const std::string_view text = takeValue("}");
        const std::optional<double> weight = parseBareNumber(text);
        if (!weight || !take('}'))
            refuse(Text::tr("the weight %1 must be a number in braces, such as {5}.").arg(quoted(toText(text))));
        weights_.resize(lines_.size(), 1);
        weights_.back() = *weight;
    }

    /// The weights become a last column.
    Table withWeights(const Table& table) {
        QString name = "weight";
        while (table.find(name))
            name.prepend("row ");
        weights_.resize(table.rowCount(), 1);
        std::vector<Column> columns = table.columns();
        columns.push_back(Column::ofNumbers(name, std::move(weights_)));
        columns.back().ignored = true;
        Table weighted = table.withColumns(std::move(columns), table.rowCount());
        weighted.ownCounts = name;
        return weighted;
    }

    void set(std::size_t column, std::string_view value, TableBuilder& builder) {
        Attribute& attribute = attributes_[column];
        const auto row = static_cast<Row>(lines_.size() - 1);
        fillOmitted(column, row, builder);
        attribute.rowsSet = row + 1;
        if (value == "<null>") // KEEL
            value = "?";
        if (attribute.type != ColumnType::Number) {
            builder.words(column).add(value);
            return;
        }
        const auto parsed = parseBareNumber(value);
        if (!parsed && !isMissingNumber(value))
            refuse(Text::tr("%1 stands in numeric attribute %2. Write a number, or ? if it is missing.")
                       .arg(quoted(toText(value)), QString::number(column + 1)));
        const double number = parsed.value_or(std::numeric_limits<double>::quiet_NaN());
        if (!isSparse_) {
            attribute.dense.push_back(number);
        } else if (number != 0) {
            attribute.sparse.rows.push_back(row);
            attribute.sparse.values.push_back(number);
        }
    }

    void fillOmitted(std::size_t column, std::size_t rows, TableBuilder& builder) {
        Attribute& attribute = attributes_[column];
        if (attribute.type != ColumnType::Number) {
            for (std::size_t row = attribute.rowsSet; row < rows; ++row)
                builder.words(column).add(attribute.omitted);
        } else if (!isSparse_) {
            attribute.dense.resize(rows, 0);
        }
    }

    void finishColumn(std::size_t column, TableBuilder& builder) {
        reading_.job.checkpoint();
        fillOmitted(column, lines_.size(), builder);
        Attribute& attribute = attributes_[column];
        if (attribute.type)
            builder.declare(column, *attribute.type);
        if (attribute.type == ColumnType::Number)
            builder.setNumbers(column,
                               isSparse_ ? Cells(std::move(attribute.sparse)) : DenseCells{std::move(attribute.dense)});
    }

    std::string_view text_;
    std::size_t size_;
    Reading& reading_;
    std::string_view rest_; ///< of the current line
    std::size_t line_ = 0;
    std::string unescaped_;
    std::vector<Attribute> attributes_;
    QString output_; ///< the label, as KEEL's files name it
    std::size_t wordColumns_ = 0;
    bool isSparse_ = false;
    Rows lines_;
    Buffer<double> weights_; ///< of the rows up to the last that has one
};

} // namespace

bool isArff(std::string_view text) {
    text = text.substr(0, limits::megabyte);
    while (!text.empty())
        if (std::string_view line = trimmed(takeLine(text)); !line.empty() && !line.starts_with('%'))
            return isOneOf(takeWord(line), {"@relation", "@attribute"});
    return false;
}

Table readArff(std::string_view text, Reading& reading) {
    reading.found.format = "ARFF";
    return ArffReader(text, reading).read();
}

} // namespace cutpoint
