// Every format that is known by itself, as data. `line-reader.ts` applies them.

/** The names that logs give each field, in lower case and without punctuation. The first that has a value counts. */
export const FIELD_NAMES = {
  userAgent:
    'csuseragent clientrequestuseragent requestuseragent httpuseragent useragentoriginal useragent ua agent',
  request:
    'clientrequesturi originalrequesturiwithargs proxypath requesturi requestpath reqpath csuri request requestline urloriginal httpurl url requesturl uri csuristem clientrequestpath urlpath uripath httppath path',
  query:
    'csuriquery requestquerystring requestquery querystring querystr clientrequestquery urlquery uriquery query args',
  date: 'date datelocal day',
  time: 'edgestarttimestamp startutc starttime timestampinms timestampms timestamp timeiso8601 reqtimesec timeutc timegenerated ts timelocal datetime time msec',
  status:
    'scstatus edgeresponsestatus downstreamstatus proxystatuscode responsestatuscode httpstatuscode httpstatus statuscode responsecode responsestatus status',
  bytes:
    'scbytes edgeresponsebytes downstreamcontentsize bodybytessent bytessent sentbytes responsebytes responsebytesize responsesize responsebodysize bodybytes byteswritten bytes size',
  /** Of whoever connected, which may be a proxy. */
  address:
    'cip clientip cliip clienthost remoteaddr remoteaddress remoteip clientaddress clientaddr sourceip srcip ipaddress ip',
  forwarded: 'httpxforwardedfor requestxforwardedfor xforwardedfor proxyaddxforwardedfor forwardedfor xff',
  /** The client, as a proxy in front names it. */
  connecting:
    'httpcfconnectingip requestcfconnectingip cfconnectingip httptrueclientip trueclientip httpxrealip xrealip',
  host: 'xhostheader clientrequesthost originalhost proxyhost requesthost reqhost urldomain authority cshost httphost vhost host domain hostname servername',
  count: 'count requests requestcount hits',
  subrequest: 'workersubrequest clientrequestsource parentrayid',
};

export type Field = keyof typeof FIELD_NAMES;

/** What a vendor does differently. */
export interface Quirks {
  /** It escapes a path's escapes once more. */
  escapesAgain?: true;
  dropsFirstSlash?: true;
  /** It may set an address's last part to 0. */
  masksAddresses?: true;
  /** In the User-Agent's place stand several headers without their names, with a bar between them. */
  joinsHeaders?: true;
  /** Its address always has a port, and an IPv6 address no brackets. */
  endsInPort?: true;
}

/** By a field's name that only that vendor has. */
export const QUIRKS = new Map<string, Quirks>([
  ['xedgelocation', { escapesAgain: true }], // CloudFront
  ['reqpath', { dropsFirstSlash: true }], // Akamai
]);

/** Formats without a header, in nginx's notation, which `--format` takes too. `$_` is a field that is not read. */
export const TEXT_FORMATS: (Quirks & { name: string; format: string })[] = [
  {
    name: 'AWS application load balancer',
    format:
      '$_ $time_iso8601 $_ $remote_addr $_ $_ $_ $_ $status $_ $_ $bytes_sent "$request" "$http_user_agent"',
  },
  {
    name: 'AWS classic load balancer',
    format:
      '$time_iso8601 $_ $remote_addr $_ $_ $_ $_ $status $_ $_ $bytes_sent "$request" "$http_user_agent"',
  },
  {
    name: 'Amazon S3',
    format:
      '$_ $_ [$time_local] $remote_addr $_ $_ $_ $_ "$request" $status $_ $bytes_sent $_ $_ $_ "$_" "$http_user_agent"',
  },
  {
    name: 'Bunny',
    format: '$_|$status|$msec|$bytes_sent|$_|$remote_addr|$_|$request_uri|$_|$http_user_agent|',
    masksAddresses: true,
  },
  {
    name: 'Envoy',
    format:
      '[$time] "$request" $status $_ $_ $bytes_sent $_ $_ "$http_x_forwarded_for" "$http_user_agent" "$_" "$host"',
  },
  {
    name: 'Istio',
    format:
      '[$time] "$request" $status $_ $_ $_ "$_" $_ $bytes_sent $_ $_ "$http_x_forwarded_for" "$http_user_agent" "$_" "$host"',
  },
  ...['', ' {$_}'].map((more) => ({
    name: 'HAProxy',
    format: `$remote_addr [$time] $_ $_ $_ $status $bytes_sent $_ $_ $_ $_ $_ {$http_user_agent}${more} "$request"`,
    joinsHeaders: true as const,
    endsInPort: true as const,
  })),
  { name: 'HAProxy', format: '$remote_addr [$time] $_ $_ $_ $status $bytes_sent $_ $_ $_ $_ $_ "$request"' },
  {
    name: 'Kinsta',
    format:
      '$host $remote_addr [$time_local] $_ "$request_uri" $_ $status "$_" "$http_user_agent" $_ "$_" $_ $_ $bytes_sent',
  },
  ...['$_ $upstream_status $status - $_ $_', '$status - $_ $_'].map((start) => ({
    name: 'Nginx Proxy Manager',
    format: `[$time_local] ${start} $host "$request_uri" [Client $remote_addr] [Length $bytes_sent] [Gzip $_] ${start.includes('upstream') ? '[Sent-to $_] ' : ''}"$http_user_agent"`,
  })),
  ...['"$request"', '$request'].map((request) => ({
    name: 'combined, without quotes',
    format: `$remote_addr $_ $_ [$time_local] ${request} $status $bytes_sent $_ $http_user_agent`,
  })),
];

/** What stands before a line that has passed through something else. Each is tried in turn. */
export const PREFIXES = [
  // Colours
  /\p{Cc}\[[\d;]*m/gu,
  // Docker Compose, and nginx-proxy's process names
  /^[\w.-]+ +\| /,
  // Kubernetes, and `docker logs --timestamps`
  /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d) (?:std(?:out|err) [FP] |(?=\{|[\da-f.:]+ - ))/,
  // syslog, in its old and new forms
  /^(?:<\d+>)?(?:[A-Z][a-z]{2} +\d+ [\d:]{8}|\d{4}-\d\d-\d\dT\S+) \S+ [\w./-]+(?:\[[\w.]+\])?: /,
  /^<\d+>1 (?:\S+ ){5}(?:-|(?:\[[^\]]*\])+) /,
  // Caddy's console
  /^[\d/]{10} [\d:.]+\s+\w+\s+http\.log\S*\s+handled request\s+/,
];

/** The JSON fields in which Docker, journald and log shippers carry a line of another format. */
export const CARRIERS = ['log', 'message', 'MESSAGE', 'textPayload', 'line', 'msg'];
