"""What a line wins or loses in material, and a player's name for that."""

import chess

from ..pgn.game import Line

Material = dict[chess.PieceType, int]  # A net gain of each kind of piece.

_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_KING = 100  # More than all the rest, so that no threat counts for more.
_MINOR_PIECES = (chess.KNIGHT, chess.BISHOP)

_FEWEST_PLIES = 5  # Time for a fork or a pin to collect: the move, the threat, a reply, the capture and a recapture.
_MOST_PLIES = 10  # The far end of an engine's line is its least reliable part.
_QUIET_PLIES = 2  # Each side has passed up a chance to capture.
_MOVE_AND_REPLY = 2  # In plies. A search that is cut short often gives no more.
_SMALL_CHANGE = 1  # A piece for a pawn is still called a piece.


def won(start: chess.Board, line: Line) -> Material | None:
    """The mover's net gain of each piece once the captures stop, or None if the line ends first."""
    board = _at_first_lull(start, line)
    if board is None:
        return None
    return {piece: _lead(board, piece, start.turn) - _lead(start, piece, start.turn) for piece in _VALUES}


def to_last_capture(start: chess.Board, line: Line) -> Line:
    """The moves of a line that make up what it has `won`."""
    board = _at_first_lull(start, line)
    while board is not None and board.move_stack:
        move = board.pop()
        if taken(board, move):
            return (*board.move_stack, move)
    return ()


def _at_first_lull(start: chess.Board, line: Line) -> chess.Board | None:
    if len(line) < _FEWEST_PLIES:
        return None
    board = start.copy(stack=False)
    quiet_plies = 0
    for plies, move in enumerate(line[:_MOST_PLIES], start=1):
        if board.is_capture(move) or move.promotion or board.is_check():
            quiet_plies = 0
        else:
            quiet_plies += 1
        board.push(move)
        settled = quiet_plies >= _QUIET_PLIES and not board.is_check()
        if settled and plies >= _FEWEST_PLIES:
            return board
    return None


def value(piece: chess.PieceType | None) -> int:
    """A piece's value in pawns. An empty square is worth nothing."""
    if piece is None:
        return 0
    return _VALUES.get(piece, _KING)


def taken(board: chess.Board, move: chess.Move) -> int:
    """What a move adds at once, by capture or promotion, in pawns."""
    gain = value(move.promotion) - 1 if move.promotion else 0
    if board.is_en_passant(move):
        return 1
    if board.is_capture(move):
        gain += value(board.piece_type_at(move.to_square))
    return gain


def exchange(board: chess.Board, move: chess.Move) -> int:
    """What a move nets once both sides have captured on its square for as long as that pays, in pawns."""
    gain = taken(board, move)
    board.push(move)
    gain -= _best_capture(board, move.to_square)
    board.pop()
    return gain


def _best_capture(board: chess.Board, square: chess.Square) -> int:
    if not board.attackers_mask(board.turn, square):  # Far quicker than finding that no capture is legal.
        return 0
    captures = board.generate_legal_moves(to_mask=chess.BB_SQUARES[square] & board.occupied_co[not board.turn])
    cheapest = min(captures, key=lambda move: value(board.piece_type_at(move.from_square)), default=None)
    if cheapest is None:
        return 0
    return max(0, exchange(board, cheapest))


def on_offer(board: chess.Board) -> int:
    """The most that the side to move nets by an exchange on one square, in pawns."""
    squares = {move.to_square for move in board.generate_legal_captures()}
    best = 0
    for square in sorted(squares, key=lambda square: -value(board.piece_type_at(square))):
        may_promote = chess.BB_SQUARES[square] & chess.BB_BACKRANKS
        if may_promote or value(board.piece_type_at(square)) > best:  # No exchange nets more than its first capture.
            best = max(best, _best_capture(board, square))
    return best


def with_next_capture(start: chess.Board, line: Line) -> Line:
    """A line that stops at the reply, with the mover's best capture added if one pays."""
    if len(line) != _MOVE_AND_REPLY:
        return line
    board = start.copy(stack=False)
    for move in line:
        board.push(move)
    gains = {move: exchange(board, move) for move in list(board.generate_legal_captures())}
    paying = [move for move, gain in gains.items() if gain > 0]
    if not paying:
        return line
    return (*line, max(paying, key=gains.__getitem__))


def net(start: chess.Board, line: Line, plies: int = 0) -> int:
    """The mover's gain in pawns at the first lull after so many plies. A line that ends sooner is finished by eye."""
    board = start.copy(stack=False)
    gain = 0
    quiet_plies = 0
    for played, move in enumerate(line[:_MOST_PLIES], start=1):
        captured = taken(board, move)
        gain += captured if board.turn == start.turn else -captured
        quiet_plies = 0 if captured or board.is_check() else quiet_plies + 1
        board.push(move)
        if quiet_plies >= _QUIET_PLIES and not board.is_check() and played >= max(plies, _FEWEST_PLIES):
            return gain
    left = on_offer(board)
    return gain + left if board.turn == start.turn else gain - left


def _lead(board: chess.Board, piece: chess.PieceType, colour: chess.Color) -> int:
    ours = board.pieces_mask(piece, colour).bit_count()
    theirs = board.pieces_mask(piece, not colour).bit_count()
    return ours - theirs


def for_opponent(gain: Material) -> Material:
    return {piece: -count for piece, count in gain.items()}


def worth(gain: Material) -> int:
    """The value in pawns of the pieces gained."""
    return sum(_VALUES[piece] * count for piece, count in gain.items())


def in_words(gain: Material) -> str:
    """`a rook`, `2 pawns`, `the exchange`, or `material` where much was given back. Its worth must be over 0."""
    minor_pieces = gain[chess.KNIGHT] + gain[chess.BISHOP]
    rook_for_minor_piece = gain[chess.ROOK] == 1 and minor_pieces == -1
    if rook_for_minor_piece and gain[chess.QUEEN] == 0:
        return "the exchange"

    gained = [piece for piece, count in gain.items() if count > 0]
    if minor_pieces <= 0:  # A bishop for a knight is a trade.
        gained = [piece for piece in gained if piece not in _MINOR_PIECES]
    biggest = max(gained)  # Piece types are numbered from pawn to queen.

    if worth(gain) < _VALUES[biggest] - _SMALL_CHANGE:
        return "material"
    if biggest == chess.QUEEN:
        return "the queen"
    if gain[biggest] > 1:
        return f"{gain[biggest]} {chess.piece_name(biggest)}s"
    return f"a {chess.piece_name(biggest)}"
