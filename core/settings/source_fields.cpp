#include "core/base/classes.h"
#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/experiment/examples.h"
#include "core/settings/section.h"

namespace cutpoint {

// clang-format off
void addSourceFields(const FieldSection<DataSource>& data) {
    const auto sourceOf = [in = data.locate](const Experiment& e) -> const DataSource& {
        return in(const_cast<Experiment&>(e));
    };
    const auto generated = [=](const Experiment& e) {
        return sourceOf(e).example >= Example::Students && sourceOf(e).example <= Example::Spirals;
    };
    const auto takesClasses = [=](const Experiment& e) { return takesClassCount(sourceOf(e).example); };
    const auto generatesTwoClasses = [=](const Experiment& e) {
        return generated(e) && (!takesClasses(e) || sourceOf(e).classes == 2);
    };
    data.add(&DataSource::file, {.key = "file", .label = Text::tr("File"),
        .help = Text::tr("The table to read."), .type = Field::Type::Path});
    data.add(&DataSource::embedded, {.key = "embedded", .label = Text::tr("Embedded data"),
        .help = Text::tr("The file itself: its bytes in Base64, or its id in embedded_files."), .type = Field::Type::Structure});
    data.add(&DataSource::labels, {.key = "labels", .label = Text::tr("Label file"),
        .help = Text::tr("The labels of an IDX image file; found by name if left out."), .type = Field::Type::Path});
    data.add(&DataSource::embeddedLabels, {.key = "embedded_labels", .label = Text::tr("Embedded labels"),
        .help = Text::tr("The label file itself, given in the same way."), .type = Field::Type::Structure});
    data.add(&DataSource::example, {.key = "example", .label = Text::tr("Example"),
        .help = Text::tr("A bundled or generated table, in place of a file."), .type = Field::Type::Choice,
        .choices = exampleChoices()});
    data.add(&DataSource::rows, {.key = "rows", .label = Text::tr("Rows"),
        .help = Text::tr("How many rows to generate."), .type = Field::Type::Integer, .minimum = 4, .maximum = 1e7,
        .applies = generated});
    data.add(&DataSource::noise, {.key = "noise", .label = Text::tr("Noise"),
        .help = Text::tr("How far the generated classes blur into each other."), .type = Field::Type::Number,
        .maximum = 100, .applies = generated});
    data.add(&DataSource::balance, {.key = "balance", .label = Text::tr("Positives"),
        .help = Text::tr("The share of generated rows that are positive."), .type = Field::Type::Number, .minimum = 0.001,
        .maximum = 0.999, .applies = generatesTwoClasses});
    data.add(&DataSource::classes, {.key = "classes", .label = Text::tr("Classes"),
        .help = Text::tr("How many classes to generate."), .type = Field::Type::Integer, .minimum = 2,
        .maximum = ClassIds::maxClasses, .applies = takesClasses});
    data.add(&DataSource::seed, {.key = "seed", .label = Text::tr("Draw"),
        .help = Text::tr("Another number draws other rows of the same kind."), .type = Field::Type::Integer,
        .maximum = largestSeed, .applies = generated});
    data.add(&DataSource::header, {.key = "header", .label = Text::tr("Header"),
        .help = Text::tr("Whether the first row holds the names of the columns."), .type = Field::Type::Flag});
    data.add(&DataSource::skip, {.key = "skip", .label = Text::tr("Lines to skip"),
        .help = Text::tr("How many lines stand above the table."), .type = Field::Type::Integer, .maximum = 1e6});
    data.add(&DataSource::separator, {.key = "separator", .label = Text::tr("Separator"),
        .help = Text::tr("The character between cells; a space means columns aligned with spaces.")});
    data.add(&DataSource::decimal, {.key = "decimal", .label = Text::tr("Decimal mark"),
        .help = Text::tr("A point or a comma.")});
    data.add(&DataSource::sheet, {.key = "sheet", .label = Text::tr("Sheet"),
        .help = Text::tr("The sheet of a workbook, or the file in a zip.")});
    data.add(&DataSource::encoding, {.key = "encoding", .label = Text::tr("Encoding"),
        .help = Text::tr("How the file's bytes spell text, if not as UTF-8.")});
    data.add(&DataSource::columns, {.key = "columns", .label = Text::tr("Column types"),
        .help = Text::tr("For each named column, its type, the values that mean missing, and new names for it and its values."),
        .type = Field::Type::Structure});
    data.add(&DataSource::dates, {.key = "dates", .label = Text::tr("Order of dates"),
        .help = Text::tr("Whether 01/02/2024 is in February or in January, where no other date says."),
        .type = Field::Type::Choice, .choices = {{"auto", Text::tr("As the dates show")},
            {"day-first", Text::tr("Day first")}, {"month-first", Text::tr("Month first")}}});
    data.add(&DataSource::computed, {.key = "computed", .label = Text::tr("Computed columns"),
        .help = Text::tr("Further columns, each with a name and a formula."), .type = Field::Type::Structure});
    data.add(&DataSource::filter, {.key = "filter", .label = Text::tr("Filter"),
        .help = Text::tr("Only rows that meet all of these conditions are used."), .type = Field::Type::Structure});
    data.add(&DataSource::counts, {.key = "counts", .label = Text::tr("Counts"),
        .help = Text::tr("A column of whole numbers that says how many cases each row stands for.")});
    data.add(&DataSource::edits, {.key = "edits", .label = Text::tr("Painted rows"),
        .help = Text::tr("Rows added, changed or erased on the decision boundary."), .type = Field::Type::Structure});
}
// clang-format on

} // namespace cutpoint
