#include "app/figure_options.h"

#include "core/base/text.h"

namespace cutpoint {
namespace {

/// The place of a word among those that an option takes.
qsizetype placeAmong(const QStringList& known, const QString& word, const QString& option) {
    if (!known.contains(word))
        throw InputError(Text::tr("--%1 cannot be %2. Choose from %3.").arg(option, quoted(word), known.join(", ")));
    return known.indexOf(word);
}

QSet<qsizetype> placesAmong(const QStringList& known, const QCommandLineParser& parser, const QString& option) {
    QSet<qsizetype> places;
    for (const QString& word : parser.values(option).join(',').split(',', Qt::SkipEmptyParts))
        places << placeAmong(known, word.trimmed(), option);
    return places;
}

int wholeNumberOf(const QCommandLineParser& parser, const QString& option, int least, int most, int usual) {
    const int value = parser.isSet(option) ? parser.value(option).toInt() : usual;
    if (value < least || value > most)
        throw InputError(Text::tr("--%1 needs a whole number from %2 to %3.").arg(option).arg(least).arg(most));
    return value;
}

/// In logical pixels, from centimetres such as "8.5x7.5".
QSizeF pageSizeOf(const QString& text) {
    const QStringList sides = text.split('x');
    const QSizeF inches = QSizeF(sides.value(0).toDouble(), sides.value(1).toDouble()) / 2.54;
    const auto fits = [](double side) { return side >= 1 && side <= 60; };
    if (sides.size() != 2 || !fits(inches.width()) || !fits(inches.height()))
        throw InputError(Text::tr("--size needs a width and a height from 2.54 to 152 cm, such as 8.5x7.5."));
    return inches * 96;
}

QStringList sectionNames() {
    QStringList names;
    for (const Choice& section : reportSectionChoices())
        names << section.name;
    return names;
}

} // namespace

void addFigureOptions(QCommandLineParser& parser) {
    parser.addOptions(
        {{"format", Text::tr("Of the figures: png, svg, pdf or tiff; or csv or xlsx for their numbers."), "FORMAT",
          "png"},
         {"size", Text::tr("Of a figure or an animation, in centimetres."), "WIDTHxHEIGHT"},
         {"dpi", Text::tr("Pixels to the inch, in a PNG, TIFF or GIF file."), "N"},
         {"square", Text::tr("Make each plot as high as it is wide.")},
         {"x-title", Text::tr("The title of the x axis."), "TEXT"},
         {"y-title", Text::tr("The title of the y axis."), "TEXT"},
         {"hide", Text::tr("Leave parts of the figures out: title, band, dot, caption, note."), "PART,..."},
         {"motion", Text::tr("What the animation shows: training or threshold."), "MOTION", "training"},
         {"frames", Text::tr("How many frames the animation has, at most."), "N"},
         {"title", Text::tr("Of the report."), "TEXT"},
         {"date", Text::tr("Printed under the report's title."), "TEXT"},
         {"sections", Text::tr("Of the report: %1.").arg(sectionNames().join(", ")), "NAME,..."},
         {"one-page", Text::tr("Write the report as one page, for someone who decides.")}});
}

PlotFormat plotFormatOf(const QCommandLineParser& parser) {
    const QString name = parser.value("format");
    if (const std::optional<TableFormat> format = tableFormatOfPath('.' + name))
        return *format;
    if (const std::optional<FileFormat> format = formatOfPath('.' + name))
        return *format;
    throw InputError(
        Text::tr("Figures cannot be written as %1. Choose png, svg or pdf, or tiff, csv or xlsx.").arg(quoted(name)));
}

Page pageOf(const QCommandLineParser& parser, std::size_t figures) {
    enum Part : qsizetype { Title, Band, Dot, Caption, Note };
    const QSet<qsizetype> hidden = placesAmong({"title", "band", "dot", "caption", "note"}, parser, "hide");
    Page page = figures > 1 ? Page{.size = {1280, 720}, .dpi = 96} : Page();
    page.squarePlots = parser.isSet("square");
    if (parser.isSet("size"))
        page.size = pageSizeOf(parser.value("size"));
    else if (page.squarePlots && figures == 1)
        page.size.setWidth(page.size.height());
    page.dpi = wholeNumberOf(parser, "dpi", 48, 2400, page.dpi);
    page.figureTitles = !hidden.contains(Title);
    page.edits = {parser.value("x-title"), parser.value("y-title"),   !hidden.contains(Band),
                  !hidden.contains(Dot),   !hidden.contains(Caption), !hidden.contains(Note)};
    return page;
}

Animation animationOf(const QCommandLineParser& parser) {
    return {static_cast<Motion>(placeAmong({"training", "threshold"}, parser.value("motion"), "motion")),
            wholeNumberOf(parser, "frames", 2, Animation::mostFrames, Animation().frames)};
}

ReportOptions reportOptionsOf(const QCommandLineParser& parser) {
    ReportOptions options{parser.value("title"), parser.value("date"), parser.isSet("one-page")};
    const QStringList names = sectionNames();
    const QSet<qsizetype> chosen = placesAmong(names, parser, "sections");
    for (qsizetype section = 0; section < names.size(); ++section)
        if (!chosen.isEmpty() && !chosen.contains(section))
            options.omitted << static_cast<ReportSection>(section);
    return options;
}

} // namespace cutpoint
