#pragma once

#include "core/figures/figure.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace cutpoint {

class Document;
class FigureFeed;

/// What stands under a figure when there is cause: a table's notes, a remedy, or a slow figure's progress.
class PanelFooter : public QWidget {
    Q_OBJECT

public:
    PanelFooter(Document& document, FigureFeed& feed, QWidget* parent);

    void setWords(const QString& words);
    void setRemedy(const std::optional<Remedy>& remedy);
    /// Large text gets smaller in a small panel, to leave the room to the figure.
    void setPanelSize(QSize size);

private:
    void refresh();
    void fitText();
    void act();

    Document& document_;
    FigureFeed& feed_;
    std::optional<Remedy> remedy_;
    QSize panelSize_;
    QLabel* words_;
    QProgressBar* progress_;
    QPushButton* button_;
    QTimer poll_;
};

} // namespace cutpoint
