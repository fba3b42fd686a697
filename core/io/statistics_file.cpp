#include "core/experiment/keys.h"
#include "core/io/cell_text.h"
#include "core/io/dates.h"
#include "core/io/formats.h"
#include "core/io/held_exception.h"
#include "core/io/table_builder.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QtEndian>

#include <readstat.h>

#include <cmath>
#include <functional>
#include <limits>
#include <map>

// SPSS and Stata, through ReadStat.

namespace cutpoint {
namespace {

struct Variable {
    bool isString = false;
    QString format;
    std::string labelSet;
    QString label;
    Buffer<double> numbers;
    Words words;
};

struct ValueLabels {
    std::map<double, std::string> ofNumbers;
    std::map<std::string, std::string, std::less<>> ofStrings;
};

bool isSpss(std::string_view bytes) {
    return bytes.starts_with("$FL2") || bytes.starts_with("$FL3");
}

using DateWriter = std::function<std::string(double)>;

DateWriter daysSince(QDate epoch, double unitsInDay) {
    return [=](double units) { return dateText(epoch, units / unitsInDay); };
}

/// Stata counts periods from the first of 1960, and writes them as in 2024m3.
DateWriter periodsSince1960(char letter, double periodsInYear) {
    return [=](double periods) {
        const double years = std::floor(periods / periodsInYear);
        return shortestText(1960 + years) + letter + shortestText(std::floor(periods) - years * periodsInYear + 1);
    };
}

/// Empty unless the display format is that of a date.
DateWriter dateWriter(const QString& format) {
    static const QRegularExpression spss("^([AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR)");
    static const QRegularExpression stata("^%-?t?([a-zC])");
    if (format.contains(spss))
        return daysSince(QDate(1582, 10, 14), 86400);
    switch (const char unit = stata.match(format).captured(1).toStdString()[0]) {
    case 'c':
    case 'C':
        return daysSince(QDate(1960, 1, 1), 86400e3);
    case 'd':
        return daysSince(QDate(1960, 1, 1), 1);
    case 'w':
        return periodsSince1960(unit, 52);
    case 'm':
        return periodsSince1960(unit, 12);
    case 'q':
        return periodsSince1960(unit, 4);
    case 'h':
        return periodsSince1960(unit, 2);
    case 'y':
    case 'b': // business days, by a calendar that is not in the file
        return shortestText<double>;
    default:
        return {};
    }
}

/// The encoding that an SPSS file names, where ReadStat would mistake it: it ignores the record that spells the name,
/// and takes East Asian code pages for narrower standards.
QString statedSpssEncoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    const auto after = [&](std::string_view recordStart) {
        const std::size_t at = bytes.find(recordStart);
        return at == std::string_view::npos ? std::string_view() : bytes.substr(at + recordStart.size());
    };
    // Each record starts with its type, its subtype and the size of an item.
    const std::string_view machine = after("\7\0\0\0\3\0\0\0\4\0\0\0\x08\0\0\0"sv);
    const quint32 codePage = machine.size() < 32 ? 0 : qFromLittleEndian<quint32>(machine.data() + 28);
    if (codePage == 932 || codePage == 936 || codePage == 949 || codePage == 950)
        return QString("windows-%1").arg(codePage);
    if (codePage > 3) // 2 and 3 stand for ASCII, and are written whatever the text is
        return {};
    const std::string_view named = after("\7\0\0\0\x14\0\0\0\1\0\0\0"sv);
    return named.size() < 4 ? QString()
                            : toText(named.substr(4, std::min(qFromLittleEndian<quint32>(named.data()), 40U)));
}

/// ReadStat converts with iconv, which knows Windows' code pages by other names than Qt does.
QByteArray iconvName(const QString& encoding) {
    static const QHash<QString, QString> codePages = {
        {"shift_jis", "CP932"}, {"windows-31j", "CP932"}, {"gb2312", "CP936"}, {"euc-kr", "CP949"}, {"big5", "CP950"}};
    QString name = encoding.trimmed().toLower();
    return (codePages.contains(name) ? codePages[name] : name.replace("windows-", "CP")).toUtf8();
}

std::string_view stringOf(readstat_value_t value) {
    const char* text = readstat_string_value(value);
    return text ? text : "";
}

double numberOf(readstat_value_t value) {
    // Stata keeps 5.55 as a float. Widening it would give 5.5500002.
    if (readstat_value_type(value) == READSTAT_TYPE_FLOAT && std::isfinite(readstat_float_value(value)))
        return *parseBareNumber(shortestText(readstat_float_value(value)));
    const double number = readstat_double_value(value);
    return std::isfinite(number) ? number : std::numeric_limits<double>::quiet_NaN();
}

/// Lets ReadStat read from memory.
void readFrom(QBuffer& buffer, readstat_parser_t* parser) {
    static constexpr auto device = [](void* context) -> QBuffer& { return *static_cast<QBuffer*>(context); };
    readstat_set_io_ctx(parser, &buffer);
    readstat_set_open_handler(
        parser, [](const char*, void* context) { return device(context).open(QIODevice::ReadOnly) ? 0 : -1; });
    readstat_set_close_handler(parser, [](void*) { return 0; });
    readstat_set_update_handler(parser, [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
    readstat_set_read_handler(parser, [](void* into, size_t size, void* context) -> ssize_t {
        return device(context).read(static_cast<char*>(into), static_cast<qint64>(size));
    });
    readstat_set_seek_handler(
        parser, [](readstat_off_t offset, readstat_io_flags_t from, void* context) -> readstat_off_t {
            QBuffer& file = device(context);
            const qint64 base = from == READSTAT_SEEK_SET ? 0 : from == READSTAT_SEEK_CUR ? file.pos() : file.size();
            return offset >= -base && offset <= file.size() - base && file.seek(base + offset) ? file.pos() : -1;
        });
}

class StatisticsReader {
public:
    StatisticsReader(std::string_view bytes, Reading& reading) : reading_(reading) {
        buffer_.setData(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())));
        const std::unique_ptr<readstat_parser_t, void (*)(readstat_parser_t*)> parser(readstat_parser_init(),
                                                                                      readstat_parser_free);
        readFrom(buffer_, parser.get());
        listenTo(parser.get());
        reading.found.encoding = reading.source.encoding;
        if (reading.found.encoding.isEmpty() && isSpss(bytes))
            reading.found.encoding = statedSpssEncoding(bytes);
        const QByteArray encoding = iconvName(reading.found.encoding);
        if (!encoding.isEmpty())
            readstat_set_file_character_encoding(parser.get(), encoding.constData());
        const readstat_error_t error =
            (isSpss(bytes) ? readstat_parse_sav : readstat_parse_dta)(parser.get(), "", this);
        failure_.rethrow();
        if (error == READSTAT_ERROR_CONVERT_BAD_STRING || error == READSTAT_ERROR_UNSUPPORTED_CHARSET)
            reading.refuse(Text::tr("its text cannot be read in this encoding. Choose another (data.encoding)."),
                           keys::dataEncoding);
        if (error != READSTAT_OK)
            reading.refuseDamaged(readstat_error_message(error));
    }

    Table table() {
        TableBuilder builder(reading_, names_, variables_.size());
        for (std::size_t column = 0; column < variables_.size(); ++column) {
            Variable variable = std::move(variables_[column]);
            if ((variable.isString ? variable.words.codes().size() : variable.numbers.size()) != rows_)
                reading_.refuseDamaged(Text::tr("its columns differ in length"));
            builder.describe(column, variable.label);
            if (column == weight_)
                builder.keepLiteral(column);
            if (variable.isString)
                builder.words(column) = std::move(variable.words);
            else
                handOverNumbers(std::move(variable), column, builder);
        }
        Table table = builder.finish(rows_);
        if (weight_ && *weight_ < variables_.size())
            table.ownCounts = builder.nameOf(*weight_);
        return table;
    }

private:
    template <class Work>
    static int handle(void* self, Work work) {
        auto& reader = *static_cast<StatisticsReader*>(self);
        return reader.failure_.attempt([&] { work(reader); }) ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
    }

    static void listenTo(readstat_parser_t* parser) {
        readstat_set_metadata_handler(parser, [](readstat_metadata_t* metadata, void* self) {
            return handle(self, [&](StatisticsReader& reader) { reader.noteEncoding(metadata); });
        });
        readstat_set_variable_handler(parser, [](int, readstat_variable_t* variable, const char* labels, void* self) {
            return handle(self, [&](StatisticsReader& reader) { reader.addVariable(variable, labels); });
        });
        readstat_set_fweight_handler(parser, [](readstat_variable_t* variable, void* self) {
            return handle(self, [&](StatisticsReader& reader) {
                if (variable)
                    reader.weight_ = readstat_variable_get_index(variable);
            });
        });
        readstat_set_value_handler(
            parser, [](int row, readstat_variable_t* variable, readstat_value_t value, void* self) {
                return handle(self, [&](StatisticsReader& reader) { reader.addValue(row, variable, value); });
            });
        readstat_set_value_label_handler(
            parser, [](const char* set, readstat_value_t value, const char* label, void* self) {
                return handle(self, [&](StatisticsReader& reader) { reader.addLabel(set, value, label); });
            });
    }

    /// Stata files name none: from format 118 they are UTF-8, and ReadStat takes older ones for Western European.
    void noteEncoding(readstat_metadata_t* metadata) {
        const char* named = readstat_get_file_encoding(metadata);
        if (reading_.found.encoding.isEmpty())
            reading_.found.encoding = named                                               ? named
                                      : readstat_get_file_format_version(metadata) >= 118 ? "UTF-8"
                                                                                          : "windows-1252";
    }

    void addVariable(const readstat_variable_t* variable, const char* labelSet) {
        names_ << QString::fromUtf8(readstat_variable_get_name(variable));
        variables_.push_back({readstat_variable_get_type_class(variable) == READSTAT_TYPE_CLASS_STRING,
                              QString::fromUtf8(readstat_variable_get_format(variable)), labelSet ? labelSet : "",
                              QString::fromUtf8(readstat_variable_get_label(variable)).simplified()});
    }

    void addLabel(const char* set, readstat_value_t value, const char* label) {
        if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
            labels_[set].ofStrings[std::string(trimmed(stringOf(value)))] = label;
        else if (!readstat_value_is_missing(value, nullptr) && !std::isnan(numberOf(value)))
            labels_[set].ofNumbers[numberOf(value)] = label;
    }

    void addValue(std::size_t row, readstat_variable_t* described, readstat_value_t value) {
        if (row == rows_) {
            reading_.checkShape(++rows_, variables_.size());
            reading_.job.report(static_cast<double>(buffer_.pos()) / static_cast<double>(buffer_.size()));
        }
        Variable& variable = variables_.at(readstat_variable_get_index(described));
        const bool missing = readstat_value_is_missing(value, described) != 0;
        if (!variable.isString) {
            variable.numbers.push_back(missing ? std::numeric_limits<double>::quiet_NaN() : numberOf(value));
            return;
        }
        const std::string_view text = missing ? "" : trimmed(stringOf(value));
        const auto& labels = labels_[variable.labelSet].ofStrings;
        const auto label = labels.find(text);
        variable.words.add(label == labels.end() || missing ? text : label->second);
    }

    /// Numbers are codes for categories only if each has a label: a scale may have labels at its ends alone.
    void handOverNumbers(Variable variable, std::size_t column, TableBuilder& builder) {
        const auto& labels = labels_[variable.labelSet].ofNumbers;
        const auto isLabelled = [&](double number) { return std::isnan(number) || labels.contains(number); };
        const bool coded = !labels.empty() && (builder.role(column) == ColumnRole::Category ||
                                               std::ranges::all_of(variable.numbers, isLabelled));
        const DateWriter dates = dateWriter(variable.format);
        if ((!coded && !dates) || builder.role(column) == ColumnRole::Number) {
            builder.setNumbers(column, DenseCells{std::move(variable.numbers)});
            return;
        }
        builder.declare(column, coded ? ColumnType::Category : ColumnType::Date);
        for (const double number : variable.numbers) {
            reading_.job.checkpoint();
            const std::string text = std::isnan(number)        ? std::string()
                                     : !coded                  ? dates(number)
                                     : labels.contains(number) ? labels.at(number)
                                                               : shortestText(number);
            if (coded)
                builder.addLabelledCode(column, text, number);
            else
                builder.words(column).add(text);
        }
    }

    Reading& reading_;
    QBuffer buffer_;
    HeldException failure_;
    QStringList names_;
    std::vector<Variable> variables_;
    std::map<std::string, ValueLabels> labels_;
    std::optional<std::size_t> weight_; ///< the variable that SPSS weights the cases by
    std::size_t rows_ = 0;
};

} // namespace

bool isStatisticsFile(std::string_view bytes) {
    // Before Stata 13, a file began with its version, its byte order and a 1.
    const bool oldStata =
        bytes.size() > 4 && bytes[0] >= 104 && bytes[0] <= 115 && (bytes[1] == 1 || bytes[1] == 2) && bytes[2] == 1;
    return isSpss(bytes) || bytes.starts_with("<stata_dta>") || oldStata;
}

Table readStatisticsFile(std::string_view bytes, Reading& reading) {
    reading.found.format = isSpss(bytes) ? "SPSS" : "Stata";
    return StatisticsReader(bytes, reading).table();
}

} // namespace cutpoint
