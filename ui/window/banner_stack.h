#pragma once

#include <QWidget>

namespace cutpoint {

class Document;

/// A banner above the plots. While the mouse is on the plots they stay where they are: a banner that grows lies over
/// their top edge, and one that shrinks leaves a gap.
class BannerStack : public QWidget {
    Q_OBJECT

public:
    BannerStack(QWidget* banner, QWidget* plots, Document& document);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int placeBanner();
    void makeRoom();

    QWidget* banner_;
    QWidget* plots_;
    bool opening_ = true; ///< until the first result of a table is shown, there is no plot to keep still
};

} // namespace cutpoint
