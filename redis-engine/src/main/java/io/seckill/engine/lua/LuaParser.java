package io.seckill.engine.lua;

import io.seckill.engine.lua.FunctionPrototype.Local;
import io.seckill.engine.lua.LuaLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses the statements of one function into an executable syntax tree. */
final class LuaParser {
  private static final Set<String> BLOCK_ENDS =
      Set.of("end", "else", "elseif", "until", LuaLexer.END);
  private static final int MAX_LOCALS = 200;

  private final TokenStream tokens;
  private final FunctionPrototype function;
  private final ExpressionParser expressions;

  private LuaParser(TokenStream tokens, FunctionPrototype function) {
    this.tokens = tokens;
    this.function = function;
    this.expressions = new ExpressionParser(tokens, function);
  }

  static FunctionPrototype parseChunk(String source, String chunkName) {
    TokenStream tokens = new TokenStream(new LuaLexer(source, chunkName));
    FunctionPrototype mainFunction = new FunctionPrototype(chunkName, null);
    mainFunction.variadic = true;
    mainFunction.body = new LuaParser(tokens, mainFunction).parseBlock();
    tokens.expectToken(LuaLexer.END);
    return mainFunction;
  }

  /** Parses from the parameter list to {@code end}. */
  static LuaExpression parseFunctionBody(
      TokenStream tokens,
      FunctionPrototype enclosingFunction,
      Token openingToken,
      boolean isMethod) {
    FunctionPrototype innerFunction =
        new FunctionPrototype(enclosingFunction.source, enclosingFunction);
    List<String> names = new ArrayList<>(isMethod ? List.of("self") : List.of());
    tokens.expectToken("(");
    for (boolean hasMore = !tokens.isAtToken(")");
        hasMore;
        hasMore = !innerFunction.variadic && tokens.acceptToken(",")) {
      innerFunction.variadic = tokens.acceptToken("...");
      if (!innerFunction.variadic) {
        tokens.requireSyntax(tokens.isAtToken(LuaLexer.NAME), "<name> or '...' expected");
        names.add(tokens.expectName());
      }
    }
    tokens.expectToken(")");
    innerFunction.parameters = innerFunction.declareLocals(names);
    innerFunction.arg = innerFunction.variadic ? innerFunction.declareLocal("arg") : null;
    innerFunction.body = new LuaParser(tokens, innerFunction).parseBlock();
    tokens.expectClosingToken("end", openingToken);
    return frame -> LuaClosure.createInFrame(frame, innerFunction);
  }

  private LuaStatement parseBlock() {
    List<LuaStatement> statements = new ArrayList<>();
    for (boolean isLastStatement = false;
        !isLastStatement && !BLOCK_ENDS.contains(tokens.currentToken.kind()); ) {
      isLastStatement = tokens.isAtToken("return") || tokens.isAtToken("break");
      statements.add(tokens.parseNested(this::parseStatement));
      tokens.requireSyntax(
          function.slotCount <= MAX_LOCALS, "function has more than 200 local variables");
      tokens.acceptToken(";");
    }
    return StatementFactory.createBlock(statements);
  }

  private LuaStatement parseInScope(Supplier<LuaStatement> parser) {
    int scopeSize = function.getScopeSize();
    LuaStatement statement = parser.get();
    function.closeScope(scopeSize);
    return statement;
  }

  private LuaStatement parseStatement() {
    return switch (tokens.currentToken.kind()) {
      case "if" -> parseIfStatement(tokens.consumeToken());
      case "while" -> parseWhileLoop(tokens.consumeToken());
      case "repeat" -> parseInScope(() -> parseRepeatLoop(tokens.consumeToken()));
      case "for" -> parseInScope(() -> parseForLoop(tokens.consumeToken()));
      case "do" -> parseBlockUntilEnd(tokens.consumeToken());
      case "function" -> parseFunctionStatement(tokens.consumeToken());
      case "local" -> parseLocalDeclaration();
      case "return" -> {
        tokens.consumeToken();
        boolean hasNoValues =
            tokens.isAtToken(";") || BLOCK_ENDS.contains(tokens.currentToken.kind());
        yield StatementFactory.createReturn(
            hasNoValues ? List.of() : expressions.parseExpressionList());
      }
      case "break" -> {
        tokens.consumeToken();
        tokens.requireSyntax(function.loopDepth > 0, "no loop to break");
        yield frame -> LuaStatement.ControlFlow.BREAK;
      }
      default -> parseCallOrAssignment();
    };
  }

  private LuaStatement parseBlockUntilEnd(Token openingToken) {
    LuaStatement block = parseInScope(this::parseBlock);
    tokens.expectClosingToken("end", openingToken);
    return block;
  }

  private LuaStatement parseIfStatement(Token openingToken) {
    List<LuaExpression> conditions = new ArrayList<>();
    List<LuaStatement> blocks = new ArrayList<>();
    do {
      conditions.add(expressions.parseExpression());
      tokens.expectToken("then");
      blocks.add(parseInScope(this::parseBlock));
    } while (tokens.acceptToken("elseif"));
    LuaStatement elseBranch =
        tokens.acceptToken("else")
            ? parseInScope(this::parseBlock)
            : StatementFactory.createBlock(List.of());
    tokens.expectClosingToken("end", openingToken);
    while (!blocks.isEmpty()) {
      elseBranch =
          StatementFactory.createIfStatement(
              conditions.removeLast(), blocks.removeLast(), elseBranch);
    }
    return elseBranch;
  }

  private LuaStatement parseLoopBody(Token openingToken) {
    tokens.expectToken("do");
    function.loopDepth++;
    LuaStatement body = parseBlockUntilEnd(openingToken);
    function.loopDepth--;
    return body;
  }

  private LuaStatement parseWhileLoop(Token openingToken) {
    return StatementFactory.createWhileLoop(
        expressions.parseExpression(), parseLoopBody(openingToken), openingToken.line());
  }

  private LuaStatement parseRepeatLoop(Token openingToken) {
    function.loopDepth++;
    LuaStatement body = parseBlock();
    function.loopDepth--;
    tokens.expectClosingToken("until", openingToken);
    return StatementFactory.createRepeatLoop(
        body, expressions.parseExpression(), openingToken.line());
  }

  private LuaStatement parseForLoop(Token openingToken) {
    List<String> names = tokens.parseList(tokens::expectName);
    if (names.size() == 1 && tokens.acceptToken("=")) {
      LuaExpression start = expressions.parseExpression();
      tokens.expectToken(",");
      LuaExpression limit = expressions.parseExpression();
      LuaExpression step =
          tokens.acceptToken(",")
              ? new LuaExpression.Parenthesized(expressions.parseExpression())
              : new LuaExpression.Constant(1.0);
      ExpressionList range = new ExpressionList(List.of(start, limit, step));
      return StatementFactory.createNumericFor(
          function.declareLocal(names.getFirst()),
          range,
          parseLoopBody(openingToken),
          openingToken.line());
    }
    tokens.requireSyntax(names.size() > 1 || tokens.isAtToken("in"), "'=' or 'in' expected");
    tokens.expectToken("in");
    ExpressionList iterator = new ExpressionList(expressions.parseExpressionList());
    return StatementFactory.createGenericFor(
        function.declareLocals(names), iterator, parseLoopBody(openingToken), openingToken.line());
  }

  private LuaStatement parseFunctionStatement(Token openingToken) {
    LuaVariable target = expressions.parseVariable();
    boolean isMethod = false;
    while (!isMethod && (tokens.isAtToken(".") || tokens.isAtToken(":"))) {
      isMethod = tokens.consumeToken().kind().equals(":");
      target =
          new LuaVariable.Field(
              target, new LuaExpression.Constant(tokens.expectName()), openingToken.line());
    }
    return StatementFactory.createAssignment(
        List.of(target), List.of(parseFunctionBody(tokens, function, openingToken, isMethod)));
  }

  private LuaStatement parseLocalDeclaration() {
    tokens.consumeToken();
    if (tokens.isAtToken("function")) {
      Token openingToken = tokens.consumeToken();
      Local local = function.declareLocal(tokens.expectName());
      LuaExpression closure = parseFunctionBody(tokens, function, openingToken, false);
      return StatementFactory.createBlock(
          List.of(
              StatementFactory.createDeclaration(new Local[] {local}, List.of()),
              StatementFactory.createAssignment(
                  List.of(new LuaVariable.LocalVariable(local)), List.of(closure))));
    }
    List<String> names = tokens.parseList(tokens::expectName);
    List<LuaExpression> values =
        tokens.acceptToken("=") ? expressions.parseExpressionList() : List.of();
    return StatementFactory.createDeclaration(function.declareLocals(names), values);
  }

  private LuaStatement parseCallOrAssignment() {
    LuaExpression firstExpression = expressions.parseSuffixedExpression();
    if (firstExpression instanceof CallExpression invocation) {
      return StatementFactory.createCall(invocation);
    }
    List<LuaVariable> targets = new ArrayList<>(List.of(requireAssignable(firstExpression)));
    while (tokens.acceptToken(",")) {
      targets.add(requireAssignable(expressions.parseSuffixedExpression()));
    }
    tokens.expectToken("=");
    return StatementFactory.createAssignment(targets, expressions.parseExpressionList());
  }

  private LuaVariable requireAssignable(LuaExpression expression) {
    tokens.requireSyntax(expression instanceof LuaVariable, "syntax error");
    return (LuaVariable) expression;
  }
}
