#include "ui/charts/figure_painter.h"

#include "ui/charts/forest_plot_painter.h"
#include "ui/charts/layer_painter.h"
#include "ui/charts/listing_painter.h"

#include <cmath>

namespace cutpoint {
namespace {

bool isBackdrop(const Layer& layer) {
    const auto* shading = std::get_if<Shading>(&layer);
    return shading && !shading->framed;
}

template <class Kind>
bool isA(const Layer& layer) {
    return std::holds_alternative<Kind>(layer);
}

std::vector<LegendEntry> legendOf(const Figure& figure, const Overlay& overlay) {
    std::vector<LegendEntry> entries;
    addLegendEntries(entries, figure.layers);
    addLegendEntries(entries, layersOf(overlay));
    return entries;
}

} // namespace

Overlay overlayOf(const Figure& figure, const Cursor& cursor) {
    return figure.overlay && figure.message.isEmpty() ? figure.overlay(cursor) : Overlay();
}

std::span<const Layer> layersOf(const Overlay& overlay) {
    const auto* layers = std::get_if<std::vector<Layer>>(&overlay.content);
    return layers ? std::span(*layers) : std::span<const Layer>();
}

void FigurePainter::show(FigurePtr figure, Overlay overlay, Cursor cursor) {
    if (figure == given_ && figure != figure_)
        overlay = overlayOf(*(figure = figure_), cursor);
    else
        given_ = figure;
    if (!figure_ || figure->title != figure_->title || overlay.caption.isEmpty())
        longestCaption_.clear();
    stale_ |= figure != figure_ || overlay.x != overlay_.x || overlay.y != overlay_.y ||
              overlay.content.index() != overlay_.content.index() ||
              overlay.caption.isEmpty() != overlay_.caption.isEmpty() ||
              (frame_ && legendOf(*figure, overlay) != frame_->plan().legend);
    if (figure != figure_)
        clouds_.clear();
    figure_ = std::move(figure);
    overlay_ = std::move(overlay);
    cursor_ = std::move(cursor);
    // A click may come before the next painting, and must meet what is on the screen.
    if (figure_->fittedTo && diagramRoom_.isValid())
        layOutDiagram();
}

void FigurePainter::setZoom(std::optional<Viewport> zoom) {
    stale_ |= zoom != zoom_;
    zoom_ = zoom;
}

void FigurePainter::setTerse(bool terse) {
    stale_ |= terse != terse_;
    terse_ = terse;
}

void FigurePainter::setSquareFrame(bool square) {
    stale_ |= square != squareFrame_;
    squareFrame_ = square;
}

void FigurePainter::setMenuAxes(Qt::Orientations axes) {
    stale_ |= axes != menuAxes_;
    menuAxes_ = axes;
}

void FigurePainter::setFirstRow(int row) {
    stale_ |= row != firstRow_;
    firstRow_ = row;
}

QString FigurePainter::cutWordsAt(QPointF pixel) const {
    const bool cut = mostLines_ != TextBlock::anyLines && pixel.y() > contentBox_.bottom();
    return cut ? (overlay_.caption + '\n' + figure_->note).trimmed() : QString();
}

int FigurePainter::rowsHidden() const {
    return figure_->forestPlot ? static_cast<int>(figure_->forestPlot->sheet.rows.size()) - rowsShown_ : 0;
}

std::optional<Qt::Orientation> FigurePainter::menuAt(QPointF pixel) const {
    for (const Qt::Orientation axis : {Qt::Horizontal, Qt::Vertical})
        if (frame_ && menuAxes_.testFlag(axis) && frame_->titleBox(axis).adjusted(-3, -3, 3, 3).contains(pixel))
            return axis;
    return {};
}

const Box* FigurePainter::boxAt(QPointF pixel) const {
    if (!frame_ || !mapping()->shows(pixel))
        return nullptr;
    const Box* topmost = nullptr;
    for (const std::span<const Layer> layers : {std::span<const Layer>(figure_->layers), layersOf(overlay_)})
        for (const Layer& layer : layers)
            if (const auto* boxes = std::get_if<Boxes>(&layer))
                for (const Box& box : boxes->boxes)
                    if (mapping()->toPixels(box.rect).contains(pixel))
                        topmost = &box;
    return topmost;
}

Viewport FigurePainter::wholeView() const {
    // Padding keeps marks at the ends off the axes, but would leave a bare rim round shading.
    const double padding = std::ranges::any_of(figure_->layers, isBackdrop) ? 0 : 0.02;
    return {Stretch::of(xAxis(), padding), Stretch::of(yAxis(), padding)};
}

bool FigurePainter::layOut(const QRectF& room, const Theme& theme) {
    if (room != room_ || theme != theme_) {
        stale_ = true;
        room_ = room;
        theme_ = theme;
        longestCaption_.clear();
        frame_.reset();
        matrix_.reset();
    }
    const auto setCaption = [&] { caption_ = wordsBlock(withCaption_ ? overlay_.caption : QString()); };
    if (!stale_) {
        setCaption();
        if (caption_.height() <= captionBox_.height())
            return false;
    }
    fit();
    setCaption();
    clouds_.clear();
    stale_ = false;
    return true;
}

TextBlock FigurePainter::wordsBlock(const QString& words) const {
    return TextBlock::balanced(words, chartFont(wordsSize_), room_.width(), mostLines_);
}

/// Until the content has its fair share of the room: first the words under it give way, then all text gets smaller,
/// and last, on the screen, the words fall to the usual fine print and lose lines.
void FigurePainter::fit() {
    constexpr double leastShare = 0.3;
    const int least = leastText();
    int textSize = theme_.textSize;
    wordsSize_ = finePrint(textSize);
    // A forest plot's or a class matrix's own text often shrinks to fit, and the words under it should not dwarf it.
    if (figure_->forestPlot)
        wordsSize_ = onScreen_ ? least : std::max(least, 4 * textSize / 5);
    else if (onScreen_ && !terse_ && std::holds_alternative<ClassMatrix>(overlay_.content))
        wordsSize_ = std::min(wordsSize_, std::max(least, Theme().textSize));
    mostLines_ = TextBlock::anyLines;
    withCaption_ = !overlay_.caption.isEmpty();
    withNote_ = !figure_->note.isEmpty();
    for (;;) {
        const int lines = placeWords();
        const bool withWords = lines > 0;
        const double fairShare = !terse_ ? 0.38 : withWords ? 0.48 : leastShare;
        const double share = textSize > least ? fairShare : onScreen_ && lines > 1 ? leastShare : 0;
        if (fitContent(textSize, share > 0 ? share * room_.height() : -HUGE_VAL))
            return;
        if (terse_ && withWords)
            (captionBox_.height() > note_.height() ? withCaption_ : withNote_) = false;
        else if (withWords && wordsSize_ > std::max({smallestText + 2, least, 3 * textSize / 4}))
            wordsSize_ = std::max(least, smallerText(wordsSize_));
        else if (textSize > least)
            wordsSize_ = std::min(wordsSize_, textSize = std::max(least, smallerText(textSize)));
        else if (wordsSize_ > finePrint(Theme().textSize))
            --wordsSize_;
        else
            mostLines_ = lines - 1;
    }
}

/// Returns the lines of the caption or of the note, whichever has more.
int FigurePainter::placeWords() {
    const auto heightOf = [&](const QString& text) {
        return TextBlock(text, chartFont(wordsSize_), room_.width()).height();
    };
    if (overlay_.caption != longestCaption_ && heightOf(overlay_.caption) > heightOf(longestCaption_))
        longestCaption_ = overlay_.caption;
    note_ = wordsBlock(withNote_ ? figure_->note : QString());
    const TextBlock caption = wordsBlock(withCaption_ ? longestCaption_ : QString());
    const double captionHeight = caption.height();
    const double words = captionHeight + note_.height();
    captionBox_ = {room_.left(), room_.bottom() - words, room_.width(), captionHeight};
    contentBox_ = room_.adjusted(0, 0, 0, words > 0 ? -words - std::round(wordsSize_ / 3.0) : 0);
    return std::min(mostLines_, std::max(caption.lineCount(), note_.lineCount()));
}

bool FigurePainter::fitContent(int textSize, double leastHeight) {
    const bool isPlot = figure_->message.isEmpty() && !figure_->forestPlot &&
                        std::holds_alternative<std::vector<Layer>>(overlay_.content);
    const auto* matrix = std::get_if<Matrix>(&overlay_.content);
    if (contentBox_.height() < 1.3 * leastHeight || (given_->fittedTo && !fitDiagram(textSize, leastHeight)))
        return false;
    if (!matrix)
        matrix_.reset();
    else if (!matrix_ || !matrix_->suits(*matrix, contentBox_))
        matrix_.emplace(*matrix, contentBox_, textSize);
    classMatrix_.reset();
    if (const auto* classMatrix = std::get_if<ClassMatrix>(&overlay_.content))
        classMatrix_.emplace(*classMatrix, contentBox_, textSize);
    if (!isPlot) {
        frame_.reset();
        return true;
    }
    FramePlan plan = framePlan(textSize);
    if (frame_ && frame_->plan() == plan)
        return true;
    PlotFrame frame(std::move(plan));
    const bool isLarge = onScreen_ && !terse_ && textSize > std::max(leastText(), Theme().textSize);
    if (frame.freeHeight() < leastHeight || (isLarge && frame.isCrowded()))
        return false;
    frame_ = std::move(frame);
    return true;
}

/// A diagram's own text shrinks until it fits. The words under it shrink too or, in a terse figure, go first.
bool FigurePainter::fitDiagram(int& textSize, double leastHeight) {
    const auto shortage = [&](QSizeF room) {
        return std::max({1.0, given_->leastRoom.width() / room.width(), given_->leastRoom.height() / room.height()});
    };
    // Less the frame's margins and padding.
    const auto roomAt = [&](int size) {
        return (contentBox_.size() / finePrint(size) - QSizeF(0.5, 1.1)).expandedTo({1, 1}) / 1.04;
    };
    if (terse_ && (withCaption_ || withNote_) && leastHeight > 0 &&
        given_->leastRoom.height() > 1.2 * roomAt(textSize).height())
        return false;
    while (textSize > smallestText && shortage(roomAt(textSize)) > 1)
        --textSize;
    const bool dwarfed =
        (withCaption_ || withNote_) && wordsSize_ > std::max({textSize, Theme().textSize, leastText()});
    if (!terse_ && leastHeight > 0 && dwarfed)
        return false;
    const QSizeF room = roomAt(textSize) * shortage(roomAt(textSize));
    if (std::exchange(diagramRoom_, room) != room || figure_ == given_)
        layOutDiagram();
    return true;
}

void FigurePainter::layOutDiagram() {
    Figure fitted = given_->fittedTo(diagramRoom_);
    fitted.title = given_->title;
    fitted.note = given_->note;
    figure_ = std::make_shared<const Figure>(std::move(fitted));
    overlay_ = overlayOf(*figure_, cursor_);
}

/// A diagram's lines are in proportion to its own text.
Theme FigurePainter::layerTheme(const Theme& theme) const {
    Theme own = theme;
    if (given_->fittedTo)
        own.textSize = frame_->plan().textSize;
    return own;
}

FramePlan FigurePainter::framePlan(int textSize) const {
    const auto marked = [this](Axis axis, Qt::Orientation orientation) {
        if (menuAxes_.testFlag(orientation) && !terse_)
            axis.title += u"\u00a0▾";
        return axis;
    };
    return {.room = contentBox_,
            .x = marked(xAxis(), Qt::Horizontal),
            .y = marked(yAxis(), Qt::Vertical),
            .shown = zoom_.value_or(wholeView()),
            .square = figure_->square,
            .squareFrame = squareFrame_ && !given_->fittedTo,
            .legend = legendOf(*figure_, overlay_),
            .textSize = textSize,
            .leastText = leastText() - 2,
            .greyscale = theme_.look == Theme::Look::Greyscale};
}

/// A cloud changes with the cursor, and so whatever lies over it must be drawn again too.
std::span<const Layer> FigurePainter::stillLayers() const {
    return {figure_->layers.begin(), std::ranges::find_if(figure_->layers, isA<Cloud>)};
}

void FigurePainter::paintStill(const Canvas& canvas) {
    canvas.painter.setRenderHint(QPainter::Antialiasing);
    if (frame_)
        frame_->paint(canvas);
    const QColor muted = canvas.theme.colour(Ink::Muted);
    note_.paint(canvas.painter, room_, Qt::AlignHCenter | Qt::AlignBottom, muted);
    if (!figure_->message.isEmpty()) {
        const QSizeF room(std::min(contentBox_.width(), 32.0 * theme_.textSize), contentBox_.height());
        TextBlock::fitted(figure_->message, chartFont(theme_.textSize), room)
            .paint(canvas.painter, contentBox_, Qt::AlignCenter, muted);
    }
    rowsShown_ =
        figure_->forestPlot ? paintForestPlot(canvas, *figure_->forestPlot, figure_->x, contentBox_, firstRow_) : 0;
    if (matrix_)
        matrix_->paintHeadings(canvas);
    if (classMatrix_)
        classMatrix_->paintHeadings(canvas, std::get<ClassMatrix>(overlay_.content));
    if (!frame_)
        return;
    const Theme theme = layerTheme(canvas.theme);
    const Canvas plot{canvas.painter, theme, canvas.job, canvas.medium};
    LayerPainter layers(plot, frame_->mapping(), finePrint(frame_->plan().textSize));
    for (const Layer& layer : stillLayers())
        std::visit(layers, layer);
    layers.paintLabels();
}

void FigurePainter::paintMoving(const Canvas& canvas) {
    canvas.painter.setRenderHint(QPainter::Antialiasing);
    caption_.paint(canvas.painter, captionBox_, Qt::AlignHCenter, canvas.theme.colour(Ink::Text));
    if (matrix_)
        matrix_->paintCells(canvas, std::get<Matrix>(overlay_.content));
    if (classMatrix_)
        classMatrix_->paintCells(canvas, std::get<ClassMatrix>(overlay_.content));
    if (const auto listing = Listing::of(overlay_, cursor_))
        paintListing(canvas, *listing, contentBox_);
    if (!frame_)
        return;
    const Theme theme = layerTheme(canvas.theme);
    const Canvas plot{canvas.painter, theme, canvas.job, canvas.medium};
    LayerPainter layers(plot, frame_->mapping(), finePrint(frame_->plan().textSize));
    // An overlay's backdrop goes under the rows.
    std::span<const Layer> over = layersOf(overlay_);
    for (; !over.empty() && isBackdrop(over.front()) && std::get<Shading>(over.front()).smooth; over = over.subspan(1))
        std::visit(layers, over.front());
    std::size_t cloudCount = 0;
    for (const Layer& layer : std::span(figure_->layers).subspan(stillLayers().size())) {
        std::visit(layers, layer);
        if (const auto* cloud = std::get_if<Cloud>(&layer); cloud && cloud->points) {
            if (cloudCount == clouds_.size())
                clouds_.emplace_back(canvas, *cloud, frame_->mapping());
            clouds_[cloudCount++].paint(canvas, cursor_);
        }
    }
    for (const Layer& layer : over)
        std::visit(layers, layer);
    layers.paintLabels();
}

} // namespace cutpoint
