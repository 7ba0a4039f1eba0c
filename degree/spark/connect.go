package spark

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/apache/spark-connect-go/spark/client/channel"
	"github.com/apache/spark-connect-go/spark/sql"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/emptypb"
)

const (
	connectTimeout  = 5 * time.Second
	releaseTimeout  = 2 * time.Second
	maxMessageBytes = 128 << 20 // as in Spark's own clients
)

// A connection is one session on a server. It dials for the client library, which would otherwise
// retry a dead server for minutes, and has no way to end a session.
type connection struct {
	*channel.BaseBuilder
	conn    *grpc.ClientConn
	session sql.SparkSession
	// request is the first that the library sent, which holds the session's and the user's ids.
	request protoreflect.Message
	stop    context.CancelCauseFunc
}

// connect returns a session, and a context that ends if the server is lost.
func connect(ctx context.Context, server string) (*connection, context.Context, error) {
	builder, err := channel.NewBuilder(server)
	if err != nil { // its text may hold a token
		return nil, nil, errors.New("--spark takes a server's address, as in sc://localhost:15002")
	}
	c, address := &connection{BaseBuilder: builder}, net.JoinHostPort(builder.Host(), strconv.Itoa(builder.Port()))
	security := insecure.NewCredentials()
	if builder.Token() != "" || builder.Headers()["use_ssl"] == "true" {
		security = credentials.NewTLS(&tls.Config{MinVersion: tls.VersionTLS12})
	}
	if builder.Token() != "" {
		builder.Headers()["authorization"] = "Bearer " + builder.Token()
	}
	c.conn, err = grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(security),
		grpc.WithUnaryInterceptor(c.intercept), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessageBytes)))
	if err != nil {
		return nil, nil, fmt.Errorf("cannot reach Spark at %s: %w", address, err)
	}
	job, stop := context.WithCancelCause(ctx)
	c.stop = stop
	if err = c.await(job); err == nil {
		go func() {
			c.conn.WaitForStateChange(job, connectivity.Ready)
			stop(errors.New("the connection to Spark was lost"))
		}()
		err = c.start(job)
	}
	if err != nil {
		c.close(ctx)
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		return nil, nil, fmt.Errorf("cannot reach Spark at %s: %w", address, err)
	}
	return c, job, nil
}

func (c *connection) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	c.conn.Connect()
	for state := c.conn.GetState(); state != connectivity.Ready; state = c.conn.GetState() {
		if state == connectivity.TransientFailure {
			return errors.New("the connection failed: check the address, and that a Spark Connect server runs there")
		}
		if !c.conn.WaitForStateChange(ctx, state) {
			return fmt.Errorf("no answer within %v", connectTimeout)
		}
	}
	return nil
}

// start opens the session, with settings under which nothing is lost in silence.
func (c *connection) start(ctx context.Context) (err error) {
	if c.session, err = sql.NewSessionBuilder().WithChannelBuilder(c).Build(ctx); err != nil {
		return err
	}
	for key, value := range map[string]string{
		"spark.sql.ansi.enabled":                 "true",
		"spark.sql.files.ignoreCorruptFiles":     "false",
		"spark.sql.files.ignoreMissingFiles":     "false",
		"spark.sql.parser.escapedStringLiterals": "false",
		"spark.sql.session.timeZone":             "UTC",
		"spark.sql.legacy.parquet.nanosAsLong":   "true", // as pandas writes times
	} {
		if err := c.session.Config().Set(ctx, key, value); err != nil {
			return describe(err)
		}
	}
	return nil
}

// Build gives the library the open connection.
func (c *connection) Build(context.Context) (*grpc.ClientConn, error) { return c.conn, nil }

// intercept keeps the first request, and adds the headers that the library leaves off some.
func (c *connection) intercept(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	if message, ok := request.(protoreflect.ProtoMessage); ok && c.request == nil {
		c.request = message.ProtoReflect()
	}
	return invoke(metadata.NewOutgoingContext(ctx, metadata.New(c.Headers())), method, request, reply, conn, opts...)
}

// close releases the session, which cancels its jobs. The library does not export the message for that.
func (c *connection) close(ctx context.Context) {
	defer func() { _ = c.conn.Close() }()
	defer c.stop(nil)
	kind, err := protoregistry.GlobalTypes.FindMessageByName("spark.connect.ReleaseSessionRequest")
	if err != nil || c.request == nil {
		return
	}
	release := kind.New()
	for _, name := range []protoreflect.Name{"session_id", "user_context"} {
		if field := c.request.Descriptor().Fields().ByName(name); c.request.Has(field) {
			release.Set(release.Descriptor().Fields().ByName(name), c.request.Get(field))
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	// If this fails, the server drops the session once it has been idle for long enough.
	_ = c.conn.Invoke(ctx, "/spark.connect.SparkConnectService/ReleaseSession", release.Interface(), &emptypb.Empty{})
}
