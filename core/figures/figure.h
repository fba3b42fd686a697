#pragma once

#include "core/figures/class_matrix.h"
#include "core/figures/view.h"

#include <QLineF>
#include <QList>
#include <QRectF>

// A figure as plain values in data coordinates. It knows no colour, font or pixel, and all its text is plain text.

namespace cutpoint {

/// What a mark stands for; the theme picks the colour.
enum class Ink {
    Text,
    Muted,
    Accent,
    Train,
    Test,
    Positive,
    Negative,
    TruePositive,
    FalsePositive,
    FalseNegative,
    TrueNegative,
    Series, ///< the first of eight colours for pins and other lists
    LastSeries = Series + 7,
    Class ///< the first of many classes; the others follow it
};
inline Ink seriesInk(std::size_t index) {
    return static_cast<Ink>(static_cast<std::size_t>(Ink::Series) + index % 8);
}
inline Ink classInk(int id, int classCount) {
    if (classCount == 2)
        return id == 1 ? Ink::Positive : Ink::Negative;
    return static_cast<Ink>(static_cast<int>(Ink::Class) + id);
}

/// The id behind the ink of one of many classes.
inline int classOf(Ink ink) {
    return static_cast<int>(ink) - static_cast<int>(Ink::Class);
}

inline Ink inkOf(Outcome outcome) {
    return static_cast<Ink>(static_cast<int>(Ink::TruePositive) + static_cast<int>(outcome));
}

struct Axis {
    enum class Format { Number, Percent, Integer, PowerOfTen, Hidden };

    QString title;
    double min = 0;
    double max = 1;
    Format format = Format::Number; ///< with PowerOfTen, coordinates are base-10 logarithms
    QStringList categories;         ///< if any, the labels at 0, 1, 2, ...
    bool mirrored = false;          ///< values read without their sign, on both sides of zero
    bool operator==(const Axis&) const = default;

    /// With no line, ticks or title, for a diagram.
    static Axis hidden(double min, double max) { return {{}, min, max, Format::Hidden}; }
};

enum class Stroke { Solid, Dashed, Dotted, Faint };

// A layer with a `name` has an entry in the legend.

struct Line {
    QString name;
    Ink ink = Ink::Accent;
    QList<QPointF> points; ///< a NaN breaks the line
    Stroke stroke = Stroke::Solid;
};

struct Area {
    QString name;
    Ink ink = Ink::Accent;
    QList<QPointF> outline;
};

struct Bars {
    QString name;
    Ink ink = Ink::Accent;
    QList<QRectF> bars;
};

/// Separate strokes: contours, error bars.
struct Segments {
    QString name;
    Ink ink = Ink::Text;
    QList<QLineF> segments;
    Stroke stroke = Stroke::Solid;
};

/// A line across the whole plot, at an x or a y.
struct Guide {
    Qt::Orientation orientation = Qt::Vertical;
    double at = 0;
    QString label;
    Ink ink = Ink::Text;
    Stroke stroke = Stroke::Dashed;
};

struct Dots {
    /// A Halo is a ring wide enough to stand clear of a row's own mark. A Speck is a dot for a small picture.
    enum class Shape { Dot, Handle, Ring, Halo, Speck };

    QString name;
    Ink ink = Ink::Accent;
    QList<QPointF> points;
    Shape shape = Shape::Dot;
    QString label; ///< beside the first point, kept inside the plot
};

/// Rows as marks, up to millions. Shape shows the true class; colour shows the outcome at the cursor's threshold,
/// with mistakes ringed; the cursor's selection stands out.
struct Cloud {
    /// ByClass and Unknown do not read the scores, which may be absent. Unknown is grey, in one shape for both classes.
    enum class Colouring { ByOutcome, ByClass, ByPrediction, Unknown };

    ScoredRowsPtr rows;
    std::shared_ptr<const std::vector<QPointF>> points; ///< one for each row; NaN is not drawn
    Colouring colouring = Colouring::ByOutcome;
    QString positiveName; ///< with the next, the legend's entries for the two marks; Unknown has this one alone
    QString negativeName;
    /// If any, the rows are seen as many classes: each has a colour and a shape, and undecided rows are grey.
    QStringList classNames;

    /// More would crowd the plot out.
    static constexpr qsizetype maxLegendEntries = 10;
};

/// Values on a grid that fills `extent`; the first row is the lowest y.
struct Shading {
    QRectF extent;
    QSize size;
    std::vector<float> values; ///< from -1 (negative class) through 0 to 1 (positive class)
    bool smooth = true;        ///< a faint, interpolated backdrop; otherwise crisp cells at full strength
    std::optional<Ink> ink;    ///< if given, the values are strengths of this one colour, from 0 to 1
    bool framed = false;       ///< a small picture of its own: opaque, at full strength, in a thin frame
    std::vector<Ink> inks;     ///< if any, a colour for each value in place of `ink`
};

/// A node of a diagram, or a button.
struct Box {
    struct Share {
        Ink ink = Ink::Accent;
        double share = 0;
    };

    QRectF rect;
    QString text; ///< centred lines, which shrink and then elide to fit; the last are left out first
    Ink ink = Ink::Muted;
    double strength = 0;          ///< of the fill, from 0 to 1
    std::vector<Share> shares;    ///< if any, a strip along the bottom
    bool lit = false;             ///< has a heavy outline
    bool button = false;          ///< a double click on it is two clicks
    std::optional<double> number; ///< what it stands for, among the figure's numbers
    QString tip;                  ///< shown under the mouse in place of the text
};

struct Boxes {
    QString name; ///< among the figure's numbers; it has no entry in the legend
    std::vector<Box> boxes;
};

/// A few words at each of some points.
struct Texts {
    struct Item {
        QPointF at;
        QString text;
        Qt::Alignment alignment = Qt::AlignCenter; ///< the side of the text that lies at the point
        double width = 0;                          ///< if not 0, it elides to this length along x
    };

    Ink ink = Ink::Text;
    std::vector<Item> items;
};

struct Link {
    QLineF line;
    Ink ink = Ink::Muted;
    double width = 1; ///< in pixels at the usual text size
    double opacity = 1;
    std::optional<double> number; ///< what it stands for, among the figure's numbers
};

/// Strokes that differ in weight and colour.
struct Links {
    QString name; ///< among the figure's numbers; it has no entry in the legend
    std::vector<Link> links;
    bool curved = false; ///< each leaves and arrives level
};

using Layer = std::variant<Line, Area, Bars, Segments, Guide, Dots, Cloud, Shading, Boxes, Texts, Links>;

/// Cells of text: a table, and the numbers of any figure as they are exported.
struct Sheet {
    struct Cell {
        QString text;
        std::optional<double> number;     ///< at full precision
        std::optional<Ink> ink;           ///< a swatch before the text: a pin's colour
        QList<float> histogram;           ///< if any, small bars from 0 to 1 in place of the text
        std::optional<Interval> interval; ///< at 95%, if the text holds one; a file gives its ends columns of their own
    };
    QStringList headers;
    QList<std::vector<Cell>> rows; ///< shared between copies, so that an overlay can hand out a long table
    /// The headings of the columns that give way where room is short, group by group.
    QList<QStringList> dispensable;

    /// `dispensable` as columns. The first column names the rows, and is never among them.
    std::vector<std::vector<int>> dispensableColumns() const;
};

struct Matrix {
    struct Cell {
        QString name; ///< "True positive"
        QString value;
        double strength = 0; ///< from 0 to 1
        bool lit = false;
        bool dimmed = false;
        std::optional<double> number; ///< `value` at full precision
    };
    QString positiveName;
    QString negativeName;
    std::array<Cell, 4> cells; ///< by Outcome
};

/// Rows of a table, scrolled through rather than copied.
struct RowList {
    TablePtr table;
    ScoredRowsPtr scored;                       ///< may be null
    std::shared_ptr<const Selection> selection; ///< if null, the scored rows, or else the whole table
    bool asPictures = false;
    QStringList classNames; ///< if there are more than two
};

/// What a figure shows at one cursor. Making it must take well under a millisecond.
struct Overlay {
    std::variant<std::vector<Layer>, Matrix, Sheet, RowList, ClassMatrix> content;
    QString caption;       ///< changing numbers, under the plot
    std::optional<Axis> y; ///< this and the next, if any, take the place of the figure's
    std::optional<Axis> x;
};

/// What the user did, in data coordinates.
struct Drag {
    QPointF at;   ///< on the press, and on each move
    QPointF from; ///< where the press was
};
struct Hover {
    std::optional<QPointF> at; ///< empty once the mouse has left the plot
};
/// A click on a row of a Sheet.
struct SheetRow {
    qsizetype index = 0;
};
struct Lasso {
    QList<QPointF> outline;
};
struct Span {
    double from = 0;
    double to = 0;
};
struct Brush {
    enum class Tool { AddPositive, AddNegative, Move, Relabel, Erase, AddClass };

    Tool tool = Tool::AddPositive;
    QPointF at;
    QSizeF reach;           ///< how far from `at` a row is still under the pointer
    std::optional<Row> row; ///< for Move: the row that this drag holds, as the last Paint named it
    QString cell;           ///< for AddClass: the label of the new row

    static bool adds(Tool tool) {
        return tool == Tool::AddPositive || tool == Tool::AddNegative || tool == Tool::AddClass;
    }
};
using Gesture = std::variant<Drag, Lasso, Span, Brush, Outcome, Hover, SheetRow, ClassCell>;

/// What a gesture asks for.
struct SetThreshold {
    double threshold = 0;
};
struct Rewind {
    std::size_t entry = 0;
};
struct SetField {
    QString key;
    QJsonValue value;
};
struct SetModel {
    ModelSettings model;
    SolverSettings solver;
    QString description; ///< for the undo history
};
/// One of the panel's own options.
struct SetOption {
    QString key;
    QString value;
};
struct Paint {
    std::map<Row, RowEdit> edits; ///< by row of the source
    bool adds = false;            ///< the edits are new rows, which go after any added since the figure was built

    void applyTo(DataSource& source) const;
};
using Action =
    std::variant<std::monostate, SetThreshold, Rewind, SetField, Selection, Paint, SetModel, SetOption, Highlight>;

/// What the brush can add besides the rows of two classes.
struct Brushes {
    QStringList names; ///< of many classes
    QStringList cells; ///< the label of each
    QString newCell;   ///< that of a further class, if the label can take one
    bool operator==(const Brushes&) const = default;
};

struct ForestPlot;

struct Figure {
    /// A Click is a Drag that is sent on the press alone. A Pen sends a Lasso whose outline is left open.
    enum class Pointer { None, Click, Drag, Span, Lasso, Pen };

    QString title;
    QString note;                 ///< a fixed line under the plot or table
    QString message;              ///< if any, stands in place of the figure and says why
    std::optional<Remedy> remedy; ///< a button under the figure or the message
    Axis x;
    Axis y;
    bool square = false; ///< one unit is as long on both axes
    std::vector<Layer> layers;
    /// Drawn over `layers`; a Matrix, Sheet or RowList takes the place of the plot. May be empty.
    std::function<Overlay(const Cursor&)> overlay;
    /// If any, the numbers that are exported, where those read off the marks or the table would not tell all.
    std::function<Sheet(const Cursor&)> numbers;

    Pointer pointer = Pointer::None; ///< the gesture that the left button makes
    /// A drag that changes the figure keeps the axes, and the `respond`, that it began with.
    bool steadyDrag = false;
    bool paintable = false;
    Brushes brushes;
    std::function<Action(const Gesture&, const Cursor&)> respond;
    /// Its overlay gets `Cursor::pointer`, and `respond` gets each Hover.
    bool followsPointer = false;

    /// If any, lays a diagram out anew for a room, measured in heights of its text. Quick: runs on the UI thread.
    std::function<Figure(QSizeF room)> fittedTo;
    QSizeF leastRoom; ///< for `fittedTo`; where there is less, text gets smaller

    /// If any, the figure is a first look, and this makes the next.
    std::function<Figure(const Job&)> next;

    /// If any, takes the place of the plot, with `x` as the axis of its intervals.
    std::shared_ptr<const ForestPlot> forestPlot;
};
using FigurePtr = std::shared_ptr<const Figure>;

} // namespace cutpoint
